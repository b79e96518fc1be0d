package reservoir

import (
	"image"

	"github.com/firn/firn/internal/frame"
	"github.com/firn/firn/internal/gpu"
	"github.com/firn/firn/shaders/layout"
)

// findSurfaces also plans each work pixel's rays.
func (s *Sampler) findSurfaces(f *gpu.Frame, sc *frame.Scene) {
	s.run(f, sc, s.pass.surface, gpu.Write(s.surfaces.now), gpu.Read(s.surfaces.before), gpu.Write(s.links))
	if s.last.Reuse != None && s.last.Adaptive {
		s.findPressure(f, sc)
		f.Compute(s.pass.cutoff, gpu.Write(s.counts.work)).Push(gpu.Bytes(&s.sampling)).Groups(1)
	}
	s.withQueues(f, sc, gpu.Write(s.queues), s.pass.plan, gpu.Read(s.surfaces.before), gpu.Read(s.light),
		gpu.Read(s.surfaces.now), gpu.Write(s.links), gpu.Read(s.counts.work)).Over(s.grid.X, s.grid.Y)
}

func (s *Sampler) findPressure(f *gpu.Frame, sc *frame.Scene) {
	s.run(f, sc, s.pass.pressure, gpu.Read(s.surfaces.now), gpu.Write(s.links), gpu.Write(s.counts.work))
}

// turnShift sizes the squares of work pixels that spend spatial reuse together.
// Pixels that run together should lie together, but a small grid has too few large squares for
// their share to come out close to the budget.
func turnShift(grid image.Point) (shift int32) {
	const leastSquares = 3000
	for 2<<shift <= layout.WorkGroup && (grid.X>>(shift+1))*(grid.Y>>(shift+1)) >= leastSquares {
		shift++
	}
	return shift
}
