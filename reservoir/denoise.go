package reservoir

import (
	"github.com/firn/firn/internal/frame"
	"github.com/firn/firn/internal/gpu"
	"github.com/firn/firn/shaders/layout"
)

// filterStrides are the spacings of the à-trous steps, in work pixels.
var filterStrides = [...]int32{1, 2, 4, 8}

// denoise averages the raw light over time and then over space.
// With the denoiser off, it only joins the channels.
func (s *Sampler) denoise(f *gpu.Frame, sc *frame.Scene) {
	s.history.swap()
	surfaces, lamps, ambient := gpu.Read(s.surfaces.now), &s.channels[layout.ChannelLamps], &s.channels[layout.ChannelAmbient]
	s.runQueue(f, sc, layout.QueueSurfaces, s.pass.accumulate, surfaces, gpu.Write(s.links), gpu.Read(lamps.light), gpu.Read(ambient.light),
		gpu.Read(lamps.fresh), gpu.Read(ambient.fresh), gpu.Read(s.history.before), gpu.Write(s.history.now))
	if s.light = s.history.now; !s.last.Denoise {
		return
	}

	// The filter works in the old history and in rows, as large, that nothing will read again.
	scratch := pingPong{lamps.rows.before, s.history.before}
	for _, stride := range filterStrides {
		s.sampling.Stride = stride
		s.runQueue(f, sc, layout.QueueSurfaces, s.pass.filter, surfaces, gpu.Read(s.light), gpu.Write(scratch.now))
		s.light = scratch.now
		scratch.swap()
	}
}
