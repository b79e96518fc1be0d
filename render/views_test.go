package render_test

import (
	"bytes"
	"image"
	"image/color"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/render"
)

func colours(img *image.RGBA) map[color.RGBA]int {
	found := map[color.RGBA]int{}
	for y := range img.Rect.Dy() {
		for x := range img.Rect.Dx() {
			found[img.RGBAAt(x, y)]++
		}
	}
	return found
}

func TestSnowViewsShowWhatHappened(t *testing.T) {
	r := newRig(t, "[terrain]\nsize = 400.0\n"+noSky)
	f := render.Frame{Camera: r.standing(0, 0, 0.6, 0, -25, 60)}
	views := []scene.View{scene.ViewLevel, scene.ViewStride, scene.ViewMorph, scene.ViewBuilt, scene.ViewWireframe}
	first := r.capture(f, render.Request{Views: views})
	white, black := color.RGBA{255, 255, 255, 255}, color.RGBA{A: 255}
	for i, want := range [][]color.RGBA{
		append(palette[:3:3], black),
		append(palette[:3:3], black),
		{palette[4], palette[1], black},
		{palette[0], black},
		{white, palette[3], palette[4], black},
	} {
		found := colours(first.Views[i])
		for _, c := range want {
			if found[c] == 0 {
				t.Errorf("the %v view lacks %v", views[i], c)
			}
		}
	}
	if colours(first.Views[3])[white] > 0 || colours(r.view(f, scene.ViewBuilt))[palette[0]] > 0 {
		t.Error("the built view must show every tile on first entry, and none on the next frame")
	}
}

func TestFrozenCullingKeepsTheOldView(t *testing.T) {
	r := newRig(t, "[terrain]\nsize = 400.0\n"+noSky)
	ahead, behind := r.standing(0, 0, 1.7, 0, -20, 60), r.standing(0, 30, 5, 180, -20, 60)
	want := r.surfaces(render.Frame{Camera: ahead})
	if share := groundShare(r.surfaces(render.Frame{Camera: behind, FreezeCulling: true})); share > 0 || r.lastSnow().TilesBuilt > 0 {
		t.Errorf("frozen, %.2f of the view behind was drawn and %d tiles built", share, r.lastSnow().TilesBuilt)
	}
	if got := r.surfaces(render.Frame{Camera: ahead, FreezeCulling: true}); !slices.Equal(got.Depth, want.Depth) {
		t.Error("the frozen view changed")
	}
	if share := groundShare(r.surfaces(render.Frame{Camera: behind})); share < 0.5 {
		t.Errorf("thawed, only %.2f of the view behind was drawn", share)
	}
}

const lampAndBox = `
[terrain]
size = 100.0
[sky]
sun = [250.0, 2.0]
[[lamp]]
position = [1.0, 2.0, -4.0]
candela = 500.0
[[body]]
shape = "box"
position = [0.0, -5.0]
size = [1.0, 1.0, 1.0]
`

func TestFramesDependOnTheirInputsAlone(t *testing.T) {
	r := newRig(t, lampAndBox, sized(65, 37), onRoute("run"))
	r.draw(0, 3)
	want := r.view(r.frame(3), scene.ViewFinal)

	// Other frames and settings go before, and everything is read back on the way.
	r.change(legacyPath)
	r.draw(100, 101)
	r.change(func(s *scene.Settings) { s.SnowPath = scene.SnowCached })
	r.Reset()
	everything := render.Request{AOVs: render.AOVs(), Views: slices.DeleteFunc(scene.Views(), func(v scene.View) bool {
		return v == scene.ViewSplit
	})}
	for n := range 3 {
		r.capture(r.frame(n), everything).Release()
	}
	if !bytes.Equal(r.view(r.frame(3), scene.ViewFinal).Pix, want.Pix) {
		t.Error("frame 3 changed after a reset")
	}

	r.change(func(s *scene.Settings) { s.Seed++ })
	r.Reset()
	r.draw(0, 3)
	if bytes.Equal(r.view(r.frame(3), scene.ViewFinal).Pix, want.Pix) {
		t.Error("the seed changes nothing")
	}
}

func TestBadRequestsAreRefused(t *testing.T) {
	r := newRig(t, lampAndBox, sized(8, 8))
	good := r.frame(0)
	far, skewed, timeless := good, good, good
	far.Camera.Position[0] = 1e9
	skewed.Camera.Up = skewed.Camera.Forward
	timeless.Time = math.NaN()
	for want, c := range map[string]struct {
		frame   render.Frame
		request render.Request
	}{
		"move it closer": {frame: far},
		"world.LookAt":   {frame: skewed},
		"finite":         {frame: timeless},
		"choose from":    {good, render.Request{AOVs: []render.AOV{"colour"}}},
		"scene.Views":    {good, render.Request{Views: []scene.View{999}}},
		"Settings.Debug": {good, render.Request{Views: []scene.View{scene.ViewSplit}}},
	} {
		if _, err := r.Capture(c.frame, c.request); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
	if depth := r.aov(good, render.AOVDepth); len(depth.Data) != 64 {
		t.Errorf("after the refusals a capture has %d pixels", len(depth.Data))
	}
}
