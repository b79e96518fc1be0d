// Package reservoir lights the work grid with everything but the direct sun:
// lamps, tubes, glowing bodies and triangles, the sky and a bounce, through
// reservoirs that are reused over time and space. It then denoises that light.
// docs/lighting.md derives the estimator.
//
// It is a part of package render, and its names may change in any release.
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
	MovingProps   bool // the world has some, which calm merges must look out for
	Effort
	// Tests use these to show that they would see a bias.
	Unweighted bool // merges go by confidence alone, with no MIS
	EdgeBlind  bool // pixels are calm at shadows' edges too
}

// Effort is the work done for each work pixel. A zero means the default.
type Effort struct {
	Candidates int  // producers weighed for each shadow ray
	LampRays   int  // fresh samples of the producers
	Paths      int  // fresh samples of the sky and the bounce
	Taps       int  // neighbours merged in a spatial step
	Confidence int  // the most frames that a reservoir counts for
	Exact      bool // every merge traces the whole scene, and no path is shared
}

// Capped so that a reservoir follows a change within a few frames.
const defaultConfidence = 6

// Sampler holds the reservoirs and the light of one work grid.
type Sampler struct {
	scope    *gpu.Scope
	grid     image.Point
	software bool
	pass     struct{ surface, pressure, cutoff, plan, sample, accumulate, filter, show, export *gpu.Pipeline }
	merge    merges

	surfaces pingPong    // layout.WorkSurface
	links    *gpu.Buffer // layout.Link
	queues   *gpu.Buffer // layout.Plan, and then its queues' work pixels
	channels [layout.Channels]channel
	paths    paths
	history  pingPong    // layout.WorkLight, averaged over time
	light    *gpu.Buffer // whichever of the others holds the denoiser's last result
	counts   counts

	last     Params
	started  bool
	sampling layout.Sampling
	lighting [2]gpu.Use
	queued   [1]gpu.Use
}

// A channel is the producers' light, or that of the sky and the bounce. The two
// write no buffer in common, so no barrier keeps their dispatches apart.
type channel struct {
	rows  pingPong    // layout.Reservoir, after the temporal step
	tints pingPong    // a word for each of those
	fresh *gpu.Buffer // layout.Fresh
	light *gpu.Buffer // packed, before the denoiser
	rays  *gpu.Buffer // layout.RayCounts
}

// pingPong is a buffer and its copy from the previous frame.
type pingPong struct{ now, before *gpu.Buffer }

func (p *pingPong) swap() { p.now, p.before = p.before, p.now }

// New makes a sampler for a work grid.
func New(d *gpu.Device, grid image.Point) (*Sampler, error) {
	scope := d.Scope("reservoir")
	s := &Sampler{scope: scope, grid: grid, software: d.Info().Software, merge: newMerges(scope), counts: newCounts(scope)}
	s.pass.surface = pipeline(scope, "surface")
	s.pass.pressure = pipeline(scope, "pressure")
	s.pass.cutoff = pipeline(scope, "cutoff")
	s.pass.plan = pipeline(scope, "plan")
	s.pass.sample = pipeline(scope, "sample", frame.Flag(s.software))
	s.paths = paths{device: d, cast: pipeline(scope, "cast"), bounce: pipeline(scope, "bounce")}
	s.pass.accumulate = pipeline(scope, "accumulate")
	s.pass.filter = pipeline(scope, "filter")
	s.pass.show = pipeline(scope, "show")
	s.pass.export = pipeline(scope, "export")

	s.surfaces = twice[layout.WorkSurface](s, "surfaces")
	s.links = perPixel[layout.Link](s, "links")
	s.queues = scope.Buffer("queues", sizeOf[layout.Plan]()+layout.Queues*grid.X*grid.Y*sizeOf[uint32]())
	for i := range s.channels {
		s.channels[i] = channel{
			rows: twice[layout.Reservoir](s, "rows"), tints: twice[uint32](s, "tints"),
			fresh: perPixel[layout.Fresh](s, "fresh light"), light: perPixel[layout.UVec4](s, "raw light"),
			rays: scope.Buffer("counts", sizeOf[layout.RayCounts]()),
		}
	}
	s.history = twice[layout.WorkLight](s, "light history")
	s.light = s.history.before

	if err := cmp.Or(scope.Err(), s.reserve(1)); err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

func pipeline(scope *gpu.Scope, name string, constants ...uint32) *gpu.Pipeline {
	return scope.Compute(shaders.Load("reservoir/"+name+".comp"), constants...)
}

func sizeOf[T any]() int {
	var value T
	return int(unsafe.Sizeof(value))
}

func perPixel[Row any](s *Sampler, name string) *gpu.Buffer {
	return s.scope.Buffer(name, s.grid.X*s.grid.Y*sizeOf[Row]())
}

func twice[Row any](s *Sampler, name string) pingPong {
	return pingPong{perPixel[Row](s, name), perPixel[Row](s, name)}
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

// Light records a frame's lighting, and returns the bindings of
// lib/lighting.glsl, which are good until the next call.
//
// A pass ends only when its slowest ray does, so all rays through the still
// world are gathered into two passes, with the channels side by side.
func (s *Sampler) Light(f *gpu.Frame, sc *frame.Scene, v *frame.View, p Params) gpu.Group {
	s.prepare(v, p)
	if err := s.reserve(p.Paths); err != nil {
		f.Fail(err)
	}
	f.Pass("surface")
	s.clearCounts(f, sc)
	s.findSurfaces(f, sc)

	f.Pass("sample")
	s.castPaths(f, sc)
	s.sampleProducers(f, sc)

	f.Pass("bounce")
	s.lightBounces(f, sc)
	s.mergeWary(f, sc)

	f.Pass("temporal")
	s.mergeCalm(f, sc)
	s.mergeAmbient(f, sc)

	if p.Reuse != None {
		f.Pass("spatial")
		s.mergeNeighbours(f, sc)
	}

	f.Pass("denoise")
	s.denoise(f, sc)
	s.tally(f)
	s.lighting = [...]gpu.Use{gpu.Read(s.surfaces.now), gpu.Read(s.light)}
	return gpu.Group{First: layout.LightingBinding, Uses: s.lighting[:]}
}

// prepare moves on to a new frame. A step that was off on the previous frame has left no history.
func (s *Sampler) prepare(v *frame.View, p Params) {
	restart := !v.HasHistory || !s.started || p.Reuse != s.last.Reuse || p.Denoise != s.last.Denoise
	// Thrift leans on the denoiser, to find shadows' edges and to hide what sharing blurs.
	thrifty := p.Reuse != None && p.Denoise && !p.Exact
	s.started, s.last = true, p
	s.surfaces.swap()
	for i := range s.channels {
		s.channels[i].rows.swap()
		s.channels[i].tints.swap()
	}
	s.sampling = layout.Sampling{
		Flags: layout.SamplingRestart*frame.Flag(restart) | layout.SamplingAdaptive*frame.Flag(p.Adaptive) |
			layout.SamplingTexel*frame.Flag(p.Reuse == Texel) | layout.SamplingUnweighted*frame.Flag(p.Unweighted) |
			layout.SamplingRaw*frame.Flag(!p.Denoise) | layout.SamplingReused*frame.Flag(p.Reuse != None) |
			layout.SamplingThrifty*frame.Flag(thrifty) | layout.SamplingExact*frame.Flag(p.Exact) |
			layout.SamplingEdgeBlind*frame.Flag(p.EdgeBlind),
		Candidates: int32(min(max(p.Candidates, 1), layout.MaxCandidates)),
		Taps:       int32(max(p.Taps, 1)),
		Confidence: int32(cmp.Or(p.Confidence, defaultConfidence)),
		Bounces:    int32(min(max(p.Bounces, 0), 1)),
		Budget:     uint32(math.Ceil(p.SpatialBudget * float64(layout.BudgetWhole))),
		TurnShift:  turnShift(s.grid),
	}
}

func (s *Sampler) has(flag uint32) bool { return s.sampling.Flags&flag != 0 }

func (s *Sampler) sampleProducers(f *gpu.Frame, sc *frame.Scene) {
	c := s.choose(layout.ChannelLamps)
	uses := [...]gpu.Use{gpu.Read(s.surfaces.now), gpu.Write(c.rows.now), gpu.Write(c.light), gpu.Write(c.fresh), gpu.Write(c.tints.now), gpu.Write(c.rays)}
	if s.software {
		s.runQueue(f, sc, layout.QueueSurfaces, s.pass.sample, uses[:]...)
		return
	}
	s.withQueues(f, sc, gpu.Read(s.queues), s.pass.sample, uses[:]...).Over(s.grid.X, s.grid.Y)
}
