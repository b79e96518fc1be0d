package reservoir

import (
	"github.com/firn/firn/internal/frame"
	"github.com/firn/firn/internal/gpu"
)

// filterStrides are the spacings of the à-trous steps, in work pixels.
var filterStrides = [...]int32{1, 2, 4, 8}

// denoise averages the raw light over time and then over space, and returns
// the buffer that holds the result.
func (s *Sampler) denoise(f *gpu.Frame, sc *frame.Scene) *gpu.Buffer {
	f.Pass("denoise")
	s.history.swap()
	surfaces := gpu.Read(s.surfaces.now)
	s.run(f, sc, s.pass.accumulate, surfaces, gpu.Write(s.links), gpu.Read(s.raw), gpu.Read(s.fresh),
		gpu.Read(s.history.before), gpu.Write(s.history.now))

	// The old history has been read, so the filter may work in it.
	light, scratch := s.history.now, pingPong{s.filtered, s.history.before}
	for _, stride := range filterStrides {
		s.sampling.Stride = stride
		s.run(f, sc, s.pass.filter, surfaces, gpu.Read(light), gpu.Write(scratch.now))
		light = scratch.now
		scratch.swap()
	}
	return light
}
