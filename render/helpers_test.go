package render_test

import (
	"image"
	"slices"
	"testing"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/gpu"
	"github.com/firn/firn/internal/gpu/gputest"
	"github.com/firn/firn/render"
	"github.com/firn/firn/render/world"
)

// A rig is a validated renderer of a small picture, and the route that it follows.
type rig struct {
	*render.Renderer
	t        *testing.T
	world    *world.World
	route    *world.Route
	settings scene.Settings
	stats    []render.Stats // of the finished frames
}

// newRig renders a scene file's text. Each change may alter the settings.
func newRig(t *testing.T, text string, changes ...func(*scene.Settings)) *rig {
	t.Helper()
	sc, err := scene.Parse("test.toml", []byte(text))
	must(t, err)
	s := sc.Settings
	s.Size, s.Quality, s.Validate = scene.Size{Width: 160, Height: 90}, scene.QualityLow, gputest.Validate()
	for _, change := range changes {
		change(&s)
	}
	r := &rig{t: t, settings: s}
	r.world, err = world.New(sc, s)
	must(t, err)
	r.route, err = r.world.Route(s)
	must(t, err)
	r.Renderer, err = render.NewOn(borrowDevice(t), r.world, render.Options{Settings: s, Warn: func(string) {}, OnFrame: func(s *render.Stats) {
		r.stats = append(r.stats, *s)
		r.stats[len(r.stats)-1].Passes = slices.Clone(s.Passes)
	}})
	must(t, err)
	return r
}

// idle holds devices between tests, with the pipelines that they have made.
var idle []*gpu.Device

func borrowDevice(t *testing.T) *gpu.Device {
	t.Helper()
	if len(idle) == 0 {
		d, err := gpu.Open(gpu.Config{Validate: gputest.Validate()})
		must(t, err)
		idle = append(idle, d)
	}
	d := idle[len(idle)-1]
	idle = idle[:len(idle)-1]
	t.Cleanup(func() {
		must(t, d.Finish())
		d.FreeAll()
		must(t, d.Finish())
		idle = append(idle, d)
	})
	return d
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// frame is frame n on the rig's route.
func (r *rig) frame(n int) render.Frame {
	seconds := r.settings.Start + float64(n)/r.settings.FPS
	return render.Frame{Index: n, Time: seconds, Camera: r.route.At(seconds)}
}

// draw draws the frames from first up to, but not including, end.
func (r *rig) draw(first, end int) {
	r.t.Helper()
	for n := first; n < end; n++ {
		must(r.t, r.Draw(r.frame(n)))
	}
}

func (r *rig) capture(f render.Frame, q render.Request) *render.Picture {
	r.t.Helper()
	pending, err := r.Capture(f, q)
	must(r.t, err)
	picture, err := pending.Wait()
	must(r.t, err)
	return picture
}

func (r *rig) view(f render.Frame, v scene.View) *image.RGBA {
	r.t.Helper()
	return r.capture(f, render.Request{Views: []scene.View{v}}).Views[0]
}

func (r *rig) aov(f render.Frame, a render.AOV) render.Plane {
	r.t.Helper()
	return r.capture(f, render.Request{AOVs: []render.AOV{a}}).AOVs[0]
}

// change alters the settings of the running renderer.
func (r *rig) change(alter func(*scene.Settings)) {
	r.t.Helper()
	alter(&r.settings)
	must(r.t, r.Configure(r.settings))
}

// show gives the renderer another scene.
func (r *rig) show(text string) {
	r.t.Helper()
	sc, err := scene.Parse("test.toml", []byte(text))
	must(r.t, err)
	r.world, err = world.New(sc, r.settings)
	must(r.t, err)
	must(r.t, r.SetWorld(r.world))
}
