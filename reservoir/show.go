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
}

// Shows reports whether a debug view is one of the sampler's.
func Shows(view scene.View) bool {
	_, ok := shown[view]
	return ok
}

// Show draws such a view of the frame that Light last recorded into out, a
// full-size RGBA8 image.
func (s *Sampler) Show(f *gpu.Frame, sc *frame.Scene, view scene.View, out *gpu.Image) {
	what := shown[view]
	sc.Compute(f, s.pass.show, gpu.Read(s.surfaces.now), gpu.Read(s.links), gpu.Read(s.raw), gpu.Write(out)).
		Push(gpu.Bytes(&what)).Over(out.Size())
}
