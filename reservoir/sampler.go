// Package reservoir lights the work grid with everything but the direct sun:
// lamps, tubes, glowing bodies and triangles, the sky and a bounce, through
// reservoirs that are reused over time and space. It then denoises that light.
// docs/lighting.md derives the estimator.
package reservoir

import (
	"cmp"
	"image"
	"math"
	"unsafe"

	"github.com/firn/firn/internal/frame"
	"github.com/firn/firn/internal/gpu"
	"github.com/firn/firn/shaders"
	"github.com/firn/firn/shaders/layout"
)

// Reuse says what becomes of a sample after its frame.
type Reuse int

// The kinds of reuse.
const (
	None   Reuse = iota // each frame has only its own candidates
	Native              // a sample follows its producer, and a reservoir its surface
	Texel               // a sample stays where it was drawn, and a reservoir follows only the camera
)

// Params says how a frame is sampled.
type Params struct {
	Reuse         Reuse
	SpatialBudget float64 // share of the work pixels that spend spatial reuse
	Adaptive      bool    // they are those under most pressure
	Bounces       int     // 0 or 1
	Denoise       bool
	Effort
	// Unweighted merges by confidence alone, with no MIS. Tests use it to show
	// that they would see a bias.
	Unweighted bool
}

// Effort is the work done for each work pixel. A zero means the default.
type Effort struct {
	Candidates int  // producers weighed for each shadow ray
	LampRays   int  // fresh samples of the producers
	Paths      int  // fresh samples of the sky and the bounce
	Taps       int  // neighbours merged in a spatial step
	Confidence int  // the most frames that a reservoir counts for
	Exact      bool // merges of the sky and the bounce trace everything, and not only moving bodies
}

// Capped so that a reservoir follows a change within a few frames.
const defaultConfidence = 6

// Sampler holds the reservoirs and the light of one work grid.
type Sampler struct {
	scope *gpu.Scope
	grid  image.Point
	pass  struct{ surface, cutoff, turns, accumulate, filter, show, export *gpu.Pipeline }
	// Merges trace the whole scene, or only the bodies that move.
	exact, quick merges

	surfaces pingPong    // layout.WorkSurface
	links    *gpu.Buffer // layout.Link
	channels [layout.Channels]channel
	paths    paths
	history  pingPong // layout.WorkLight, averaged over time

	counts  *gpu.Buffer // layout.WorkCounts
	counted [gpu.FramesInFlight]*gpu.Buffer

	last     Params
	started  bool
	sampling layout.Sampling
	lighting [2]gpu.Use
}

// A channel is the producers' light, or that of the sky and the bounce. The two
// write no buffer in common, so no barrier keeps their dispatches apart.
type channel struct {
	sample           *gpu.Pipeline
	rows             *gpu.Buffer // layout.Reservoir, up to the temporal step
	kept             *gpu.Buffer // layout.Reservoir, after the spatial step, for the next frame
	tints, keptTints *gpu.Buffer // a word for each of those
	fresh            *gpu.Buffer // layout.Fresh
	light            *gpu.Buffer // packed, before the denoiser
}

type merges struct{ temporal, spatial *gpu.Pipeline }

// pingPong is a buffer and its copy from the previous frame.
type pingPong struct{ now, before *gpu.Buffer }

func (p *pingPong) swap() { p.now, p.before = p.before, p.now }

// New makes a sampler for a work grid.
func New(d *gpu.Device, grid image.Point) (*Sampler, error) {
	scope := d.Scope("reservoir")
	s := &Sampler{scope: scope, grid: grid}
	s.pass.surface = pipeline(scope, "surface")
	s.pass.cutoff = pipeline(scope, "cutoff")
	s.pass.export = pipeline(scope, "export")
	s.pass.turns = pipeline(scope, "turns")
	s.exact = merges{pipeline(scope, "temporal", 0), pipeline(scope, "spatial", 0)}
	s.quick = merges{pipeline(scope, "temporal", 1), pipeline(scope, "spatial", 1)}
	s.paths = paths{device: d, cast: pipeline(scope, "cast"), bounce: pipeline(scope, "bounce")}
	s.pass.accumulate = pipeline(scope, "accumulate")
	s.pass.filter = pipeline(scope, "filter")
	s.pass.show = pipeline(scope, "show")

	s.surfaces = pingPong{perPixel[layout.WorkSurface](s, "surfaces"), perPixel[layout.WorkSurface](s, "surfaces")}
	s.links = perPixel[layout.Link](s, "links")
	for i, shader := range [...]string{layout.ChannelLamps: "sample", layout.ChannelAmbient: "ambient"} {
		s.channels[i] = channel{
			sample: pipeline(scope, shader),
			rows:   perPixel[layout.Reservoir](s, "rows"), kept: perPixel[layout.Reservoir](s, "kept rows"),
			tints: perPixel[uint32](s, "tints"), keptTints: perPixel[uint32](s, "kept tints"),
			fresh: perPixel[layout.Fresh](s, "fresh light"), light: perPixel[layout.UVec4](s, "raw light"),
		}
	}
	s.history = pingPong{perPixel[layout.WorkLight](s, "light history"), perPixel[layout.WorkLight](s, "light history")}

	const countBytes = int(unsafe.Sizeof(layout.WorkCounts{}))
	s.counts = scope.Buffer("counts", countBytes)
	for i := range s.counted {
		s.counted[i] = scope.Readback("counts", countBytes)
	}
	if err := cmp.Or(scope.Err(), s.reserve(1)); err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

func pipeline(scope *gpu.Scope, name string, constants ...uint32) *gpu.Pipeline {
	return scope.Compute(shaders.Load("reservoir/"+name+".comp"), constants...)
}

func perPixel[Row any](s *Sampler, name string) *gpu.Buffer {
	var row Row
	return s.scope.Buffer(name, s.grid.X*s.grid.Y*int(unsafe.Sizeof(row)))
}

// Close frees the sampler. It is safe on nil.
func (s *Sampler) Close() {
	if s != nil {
		s.scope.Free()
		s.paths.free()
	}
}

// Bytes is the device memory that the sampler holds.
func (s *Sampler) Bytes() int64 { return s.scope.Bytes() + s.paths.scope.Bytes() }

// Counts returns how many work pixels showed a surface, and how many of those
// spent spatial reuse, on the finished frame that had this slot.
func (s *Sampler) Counts(slot int) (surface, spatial int) {
	c := &gpu.View[layout.WorkCounts](s.counted[slot])[0]
	return int(c.Surface), int(c.Spatial)
}

// Light records a frame's lighting, and returns the bindings of
// lib/lighting.glsl, which are good until the next call.
func (s *Sampler) Light(f *gpu.Frame, sc *frame.Scene, v *frame.View, p Params) gpu.Group {
	restart := s.prepare(v, p)
	if err := s.reserve(p.Paths); err != nil {
		f.Fail(err)
	}
	s.findSurfaces(f, sc)
	s.sample(f, sc)
	if p.Reuse != None {
		if !restart {
			s.temporal(f, sc)
		}
		s.spatial(f, sc)
	}
	light := s.denoise(f, sc)
	s.lighting = [...]gpu.Use{gpu.Read(s.surfaces.now), gpu.Read(light)}
	return gpu.Group{First: layout.LightingBinding, Uses: s.lighting[:]}
}

// prepare moves on to a new frame, and says whether it starts from nothing. A
// step that was off on the previous frame has left no history.
func (s *Sampler) prepare(v *frame.View, p Params) (restart bool) {
	restart = !v.HasHistory || !s.started || p.Reuse != s.last.Reuse || p.Denoise != s.last.Denoise
	s.started, s.last = true, p
	s.surfaces.swap()
	s.sampling = layout.Sampling{
		Flags: layout.SamplingRestart*frame.Flag(restart) | layout.SamplingAdaptive*frame.Flag(p.Adaptive) |
			layout.SamplingTexel*frame.Flag(p.Reuse == Texel) | layout.SamplingUnweighted*frame.Flag(p.Unweighted) |
			layout.SamplingRaw*frame.Flag(!p.Denoise) | layout.SamplingReused*frame.Flag(p.Reuse != None),
		Candidates: int32(min(max(p.Candidates, 1), layout.MaxCandidates)),
		Taps:       int32(max(p.Taps, 1)),
		Confidence: int32(cmp.Or(p.Confidence, defaultConfidence)),
		Bounces:    int32(min(max(p.Bounces, 0), 1)),
		Budget:     uint32(math.Ceil(p.SpatialBudget * float64(layout.BudgetWhole))),
		TurnShift:  turnShift(s.grid),
	}
	return restart
}

func (s *Sampler) findSurfaces(f *gpu.Frame, sc *frame.Scene) {
	f.Pass("surface")
	f.Fill(s.counts, 0)
	f.Upload(s.paths.queue, 0, gpu.Bytes(&emptyQueue))
	s.run(f, sc, s.pass.surface, gpu.Write(s.surfaces.now), gpu.Read(s.surfaces.before), gpu.Write(s.links), gpu.Write(s.counts))
	if s.last.Reuse != None {
		if s.last.Adaptive {
			f.Compute(s.pass.cutoff, gpu.Write(s.counts)).Push(gpu.Bytes(&s.sampling)).Groups(1)
		}
		s.run(f, sc, s.pass.turns, gpu.Read(s.surfaces.now), gpu.Write(s.links), gpu.Write(s.counts))
	}
	f.Copy(s.counted[f.Slot()], s.counts)
}

// choose points the push constants at a channel.
func (s *Sampler) choose(i int) *channel {
	s.sampling.Channel, s.sampling.Rays = int32(i), int32(max(s.last.LampRays, 1))
	if i == layout.ChannelAmbient {
		s.sampling.Rays = int32(max(s.last.Paths, 1))
	}
	return &s.channels[i]
}

func (s *Sampler) mergesOf(i int) merges {
	if i == layout.ChannelAmbient && !s.last.Exact {
		return s.quick
	}
	return s.exact
}

// sample puts the bounces, which are few and slow, before the producers' rays,
// which fill the device while the last of them finish.
func (s *Sampler) sample(f *gpu.Frame, sc *frame.Scene) {
	f.Pass("sample")
	s.followPaths(f, sc)
	for i := range s.channels {
		c := s.choose(i)
		s.run(f, sc, c.sample, gpu.Read(s.surfaces.now), gpu.Write(c.rows), gpu.Write(c.light), gpu.Write(c.fresh), gpu.Write(c.tints),
			gpu.Read(s.paths.ends))
	}
}

func (s *Sampler) temporal(f *gpu.Frame, sc *frame.Scene) {
	f.Pass("temporal")
	for i := range s.channels {
		c := s.choose(i)
		s.run(f, sc, s.mergesOf(i).temporal, gpu.Read(s.surfaces.now), gpu.Read(s.surfaces.before), gpu.Read(s.links),
			gpu.Read(c.kept), gpu.Write(c.rows), gpu.Write(c.light), gpu.Read(c.fresh), gpu.Read(c.keptTints), gpu.Write(c.tints))
	}
}

func (s *Sampler) spatial(f *gpu.Frame, sc *frame.Scene) {
	f.Pass("spatial")
	for i := range s.channels {
		c := s.choose(i)
		s.run(f, sc, s.mergesOf(i).spatial, gpu.Read(s.surfaces.now), gpu.Read(c.rows), gpu.Write(c.kept), gpu.Write(c.light),
			gpu.Read(s.links), gpu.Read(c.fresh), gpu.Read(c.tints), gpu.Write(c.keptTints))
	}
}

// turnShift sizes the squares of work pixels that spend spatial reuse together.
// Whole workgroups save the most time, but a small grid has too few of them for
// their share to come out close to the budget.
func turnShift(grid image.Point) (shift int32) {
	const leastSquares = 3000
	for 2<<shift <= layout.WorkGroup && (grid.X>>(shift+1))*(grid.Y>>(shift+1)) >= leastSquares {
		shift++
	}
	return shift
}

func (s *Sampler) run(f *gpu.Frame, sc *frame.Scene, p *gpu.Pipeline, uses ...gpu.Use) {
	sc.Compute(f, p, uses...).Push(gpu.Bytes(&s.sampling)).Over(s.grid.X, s.grid.Y)
}
