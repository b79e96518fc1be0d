package reservoir

import (
	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/frame"
	"github.com/firn/firn/internal/gpu"
	"github.com/firn/firn/shaders/layout"
)

var shown = map[scene.View]uint32{
	scene.ViewDisocclusion:  layout.ShowDisocclusion,
	scene.ViewSpatialBudget: layout.ShowBudget,
	scene.ViewRejection:     layout.ShowRejection,
	scene.ViewLighting:      layout.ShowLighting,
	scene.ViewShift:         layout.ShowShift,
	scene.ViewDomain:        layout.ShowDomain,
	scene.ViewConfidence:    layout.ShowConfidence,
	scene.ViewTrust:         layout.ShowTrust,
	scene.ViewPressure:      layout.ShowPressure,
}

// Shows reports whether a debug view is one of the sampler's.
func Shows(view scene.View) bool {
	_, ok := shown[view]
	return ok
}

// Show draws such a view of the frame that Light last recorded into out, a
// full-size RGBA8 image.
func (s *Sampler) Show(f *gpu.Frame, sc *frame.Scene, view scene.View, out *gpu.Image) {
	what, lamps, ambient := shown[view], s.channels[layout.ChannelLamps], s.channels[layout.ChannelAmbient]
	if view == scene.ViewPressure {
		s.findPressure(f, sc) // only the adaptive budget has
	}
	sc.Compute(f, s.pass.show, gpu.Read(s.surfaces.now), gpu.Read(s.links), gpu.Read(lamps.light), gpu.Read(ambient.light),
		gpu.Write(out), gpu.Read(lamps.rows.now), gpu.Read(ambient.rows.now)).Push(gpu.Bytes(&what)).Over(out.Size())
}

// Export writes four floats for each work pixel of that frame: its light before
// the denoiser, and its rejection code, or -1 for the sky.
func (s *Sampler) Export(f *gpu.Frame, sc *frame.Scene, out *gpu.Buffer) {
	s.run(f, sc, s.pass.export, gpu.Read(s.surfaces.now), gpu.Read(s.links),
		gpu.Read(s.channels[layout.ChannelLamps].light), gpu.Read(s.channels[layout.ChannelAmbient].light), gpu.Write(out))
}
