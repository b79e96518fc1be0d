// Package reservoir lights the work grid with everything but the direct sun:
// lamps through reservoirs that are reused over time and space, and the sky,
// glowing bodies and a bounce by one ray a pixel. It then denoises that light.
// docs/lighting.md derives the estimator.
package reservoir

import (
	"image"
	"math"
	"unsafe"

	"github.com/firn/firn/internal/frame"
	"github.com/firn/firn/internal/gpu"
	"github.com/firn/firn/shaders"
	"github.com/firn/firn/shaders/layout"
)

// Params says how a frame is sampled.
type Params struct {
	Reuse         bool    // without it, each frame has only its own candidates
	SpatialBudget float64 // share of the work pixels that spend spatial reuse
	Candidates    int     // lamps weighed per work pixel, 1 to 16
	Bounces       int     // 0 or 1
	Denoise       bool
}

// Sampler holds the reservoirs and the light of one work grid.
type Sampler struct {
	scope *gpu.Scope
	grid  image.Point
	pass  struct{ surface, sample, temporal, spatial, ambient, accumulate, filter, show *gpu.Pipeline }

	surfaces pingPong    // layout.WorkSurface
	links    *gpu.Buffer // layout.Link
	rows     *gpu.Buffer // layout.Reservoir, up to the temporal step
	kept     *gpu.Buffer // layout.Reservoir, after the spatial step, for the next frame
	fresh    *gpu.Buffer // the lamps' brightness before reuse
	raw      *gpu.Buffer // layout.WorkLight, before the denoiser
	history  pingPong    // layout.WorkLight, averaged over time
	filtered *gpu.Buffer // layout.WorkLight

	counts  *gpu.Buffer // layout.WorkCounts
	counted [gpu.FramesInFlight]*gpu.Buffer

	last     Params
	started  bool
	sampling layout.Sampling
	lighting [2]gpu.Use
}

// pingPong is a buffer and its copy from the previous frame.
type pingPong struct{ now, before *gpu.Buffer }

func (p *pingPong) swap() { p.now, p.before = p.before, p.now }

// New makes a sampler for a work grid.
func New(d *gpu.Device, grid image.Point) (*Sampler, error) {
	scope := d.Scope("reservoir")
	s := &Sampler{scope: scope, grid: grid}
	s.pass.surface = pipeline(scope, "surface")
	s.pass.sample = pipeline(scope, "sample")
	s.pass.temporal = pipeline(scope, "temporal")
	s.pass.spatial = pipeline(scope, "spatial")
	s.pass.ambient = pipeline(scope, "ambient")
	s.pass.accumulate = pipeline(scope, "accumulate")
	s.pass.filter = pipeline(scope, "filter")
	s.pass.show = pipeline(scope, "show")

	s.surfaces = pingPong{perPixel[layout.WorkSurface](s, "surfaces"), perPixel[layout.WorkSurface](s, "surfaces")}
	s.links = perPixel[layout.Link](s, "links")
	s.rows = perPixel[layout.Reservoir](s, "rows")
	s.kept = perPixel[layout.Reservoir](s, "kept rows")
	s.fresh = perPixel[float32](s, "fresh brightness")
	s.raw = perPixel[layout.WorkLight](s, "raw light")
	s.history = pingPong{perPixel[layout.WorkLight](s, "light history"), perPixel[layout.WorkLight](s, "light history")}
	s.filtered = perPixel[layout.WorkLight](s, "filtered light")

	const countBytes = int(unsafe.Sizeof(layout.WorkCounts{}))
	s.counts = scope.Buffer("counts", countBytes)
	for i := range s.counted {
		s.counted[i] = scope.Readback("counts", countBytes)
	}
	if err := scope.Err(); err != nil {
		scope.Free()
		return nil, err
	}
	return s, nil
}

func pipeline(scope *gpu.Scope, name string) *gpu.Pipeline {
	return scope.Compute(shaders.Load("reservoir/" + name + ".comp"))
}

func perPixel[Row any](s *Sampler, name string) *gpu.Buffer {
	var row Row
	return s.scope.Buffer(name, s.grid.X*s.grid.Y*int(unsafe.Sizeof(row)))
}

// Close frees the sampler. It is safe on nil.
func (s *Sampler) Close() {
	if s != nil {
		s.scope.Free()
	}
}

// Bytes is the device memory that the sampler holds.
func (s *Sampler) Bytes() int64 { return s.scope.Bytes() }

// Counts returns how many work pixels showed a surface, and how many of those
// spent spatial reuse, on the finished frame that had this slot.
func (s *Sampler) Counts(slot int) (surface, spatial int) {
	c := gpu.View[layout.WorkCounts](s.counted[slot])[0]
	return int(c.Surface), int(c.Spatial)
}

// IgnoreShadowsInWeights leaves shadows out of the MIS weights, which darkens
// their edges. Tests use it to show that they would see a bias.
func (s *Sampler) IgnoreShadowsInWeights() { s.sampling.Unshadowed = 1 }

// Light records a frame's lighting, and returns the bindings of
// lib/lighting.glsl, which are good until the next call.
func (s *Sampler) Light(f *gpu.Frame, sc *frame.Scene, v *frame.View, p Params) gpu.Group {
	restart := s.prepare(v, p)
	surfaces, before := gpu.Read(s.surfaces.now), gpu.Read(s.surfaces.before)

	f.Pass("surface")
	f.Fill(s.counts, 0)
	s.run(f, sc, s.pass.surface, gpu.Write(s.surfaces.now), before, gpu.Write(s.links), gpu.Write(s.counts))

	f.Pass("sample")
	s.run(f, sc, s.pass.sample, surfaces, gpu.Write(s.rows), gpu.Write(s.raw), gpu.Write(s.fresh))

	if p.Reuse && !restart {
		f.Pass("temporal")
		s.run(f, sc, s.pass.temporal, surfaces, before, gpu.Read(s.links), gpu.Read(s.kept), gpu.Write(s.rows), gpu.Write(s.raw))
	}
	if p.Reuse {
		f.Pass("spatial")
		s.run(f, sc, s.pass.spatial, surfaces, gpu.Read(s.rows), gpu.Write(s.kept), gpu.Write(s.raw), gpu.Write(s.links), gpu.Write(s.counts))
	}

	f.Pass("ambient")
	s.run(f, sc, s.pass.ambient, surfaces, gpu.Write(s.raw))
	f.Copy(s.counted[f.Slot()], s.counts)

	light := s.raw
	if p.Denoise {
		light = s.denoise(f, sc)
	}
	s.lighting = [...]gpu.Use{surfaces, gpu.Read(light)}
	return gpu.Group{First: layout.LightingBinding, Uses: s.lighting[:]}
}

// prepare moves on to a new frame, and says whether it starts from nothing. A
// step that was off on the previous frame has left no history.
func (s *Sampler) prepare(v *frame.View, p Params) (restart bool) {
	restart = !v.HasHistory || !s.started || p.Reuse != s.last.Reuse || p.Denoise != s.last.Denoise
	s.started, s.last = true, p
	s.surfaces.swap()
	s.sampling.Candidates = int32(min(max(p.Candidates, 1), layout.MaxCandidates))
	s.sampling.Bounces = int32(min(max(p.Bounces, 0), 1))
	s.sampling.Budget = uint32(math.Ceil(p.SpatialBudget * float64(layout.BudgetWhole)))
	s.sampling.TurnShift = turnShift(s.grid)
	s.sampling.Restart = frame.Flag(restart)
	return restart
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
