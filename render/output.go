package render

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/frame"
	"github.com/firn/firn/internal/gpu"
	"github.com/firn/firn/internal/overlay"
	"github.com/firn/firn/internal/shade"
	"github.com/firn/firn/render/canvas"
	"github.com/firn/firn/reservoir"
)

// output reads back what was asked for, and shows the window its view. None of
// it touches the history, so a frame leaves the same behind whatever is asked.
func (r *Renderer) output(f *gpu.Frame, fr Frame, q Request, into *Pending) {
	s := &r.main
	// Debug views of the geometry and AOVs are taken at the pixels' centres.
	centred := false
	centre := func() {
		if centred {
			return
		}
		centred = true
		before := r.view.Before
		if q.Previous != nil {
			before = frame.Shot{Camera: q.Previous.Camera, Time: q.Previous.Time}
		}
		r.resample(f, s, mgl64.Vec2{}, before)
	}
	show := func(view scene.View) *gpu.Image {
		if shade.Inspects(view) {
			centre()
		}
		return r.paint(f, view)
	}

	// The sampler's views come first, while the surfaces are those that it saw.
	for _, early := range [...]bool{true, false} {
		for i, view := range q.Views {
			if reservoir.Shows(view) == early {
				picture := show(view)
				f.Pass("readback")
				f.CopyImage(into.views[i].buffer, 0, picture)
			}
		}
	}
	for i, aov := range q.AOVs {
		if aov != AOVRadiance || s.spec.seen != s.spec.size {
			centre()
		}
		f.Pass("readback")
		r.writePlane(f, aov, into.planes[i].buffer)
	}
	if r.options.Window != nil {
		picture := show(r.settings.Debug)
		r.drawOverlay(f, picture, fr.Overlay.Marks())
		f.Present(picture)
	}
}

// paint returns an image that holds a view, until the next call.
func (r *Renderer) paint(f *gpu.Frame, view scene.View) *gpu.Image {
	s := &r.main
	if view == scene.ViewFinal {
		return s.picture
	}
	f.Pass("debug")
	sheet := s.debugCanvas(f)
	switch {
	case reservoir.Shows(view):
		s.sampler.Show(f, &s.scene, view, sheet)
	case shade.Inspects(view):
		s.shader.Inspect(f, &s.scene, s.draws, view, sheet)
	case s.spec.legacy:
		s.shader.Split(f, r.other.picture, s.picture, sheet)
	default:
		s.shader.Split(f, s.picture, r.other.picture, sheet)
	}
	return sheet
}

func (r *Renderer) drawOverlay(f *gpu.Frame, picture *gpu.Image, marks []canvas.Mark) {
	if len(marks) == 0 {
		return
	}
	if r.overlay == nil {
		var err error
		if r.overlay, err = overlay.New(r.device); err != nil {
			f.Fail(err)
			return
		}
	}
	r.overlay.Draw(f, picture, marks)
}
