package reservoir

import (
	"github.com/firn/firn/internal/frame"
	"github.com/firn/firn/internal/gpu"
	"github.com/firn/firn/shaders/layout"
)

// choose points the push constants at a channel.
func (s *Sampler) choose(i int) *channel {
	s.sampling.Rays = int32(max(s.last.LampRays, 1))
	if i == layout.ChannelAmbient {
		s.sampling.Rays = int32(s.paths.each)
	}
	return &s.channels[i]
}

func (s *Sampler) run(f *gpu.Frame, sc *frame.Scene, p *gpu.Pipeline, uses ...gpu.Use) {
	sc.Compute(f, p, uses...).Push(gpu.Bytes(&s.sampling)).Over(s.grid.X, s.grid.Y)
}

// runQueue runs a shader for the work pixels in one of the planned queues.
func (s *Sampler) runQueue(f *gpu.Frame, sc *frame.Scene, queue int, p *gpu.Pipeline, uses ...gpu.Use) {
	run, offset := s.withQueues(f, sc, gpu.Read(s.queues), p, uses...), queue*sizeOf[layout.Queue]()
	if queue == layout.QueueSurfaces {
		run.OverSurfaces(s.queues, offset)
	} else {
		run.Indirect(s.queues, offset)
	}
}

// withQueues starts a dispatch of a shader that includes reservoir/queue.glsl.
func (s *Sampler) withQueues(f *gpu.Frame, sc *frame.Scene, queues gpu.Use, p *gpu.Pipeline, uses ...gpu.Use) *gpu.Dispatch {
	s.queued[0] = queues
	return sc.Compute(f, p, uses...).With(gpu.Group{First: layout.QueueBinding, Uses: s.queued[:]}).Push(gpu.Bytes(&s.sampling))
}
