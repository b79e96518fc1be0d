package render_test

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/gpu"
	"github.com/firn/firn/internal/gpu/gputest"
	"github.com/firn/firn/internal/measure/flip"
	"github.com/firn/firn/render"
)

func autoQuality(s *scene.Settings) { s.Quality = scene.QualityAuto }

func TestLegacyDrawsTheSameSurface(t *testing.T) {
	for _, route := range []string{"walk", "turn"} {
		t.Run(route, func(t *testing.T) {
			text := smallRange + noSky + walker
			cached := newRig(t, text, sized(320, 180), onRoute(route), autoQuality)
			legacy := newRig(t, text, sized(320, 180), onRoute(route), autoQuality, legacyPath)
			worst, frames := [2]float64{1, 1}, [2]int{}
			for n := range cached.effort(9, 600) {
				share := agreement(cached.surfaces(cached.frame(n)), legacy.surfaces(legacy.frame(n)))
				rebuilt := legacy.lastSnow().FullBuilds
				worst[rebuilt] = min(worst[rebuilt], share)
				frames[rebuilt]++
			}
			if worst[1] < 0.999 || worst[0] < 0.99 || frames[0] == 0 || frames[1] < 2 {
				t.Fail()
			}
			t.Logf("depth agrees on %.4f at %d rebuilds, and on %.4f at %d frames between", worst[1], frames[1], worst[0], frames[0])
		})
	}
}

func TestLegacyLooksTheSame(t *testing.T) {
	var pictures [2]*render.Picture
	for i, path := range []scene.SnowPath{scene.SnowCached, scene.SnowLegacy} {
		r := newRig(t, smallRange+lowSun+walker, onRoute("walk"), autoQuality, func(s *scene.Settings) { s.SnowPath = path })
		last := r.effort(3, 15)
		r.draw(0, last)
		pictures[i] = r.capture(r.frame(last), render.Request{Views: []scene.View{scene.ViewFinal, scene.ViewSun}})
	}
	mean := flip.Mean(pictures[0].Views[0], pictures[1].Views[0])
	same, lit := sameShadows(pictures[0].Views[1].Pix, pictures[1].Views[1].Pix)
	if mean > 0.01 || same < 0.995 || lit < 0.05 {
		t.Fail()
	}
	t.Logf("mean FLIP %.5f; shadows agree on %.4f, with %.2f lit", mean, same, lit)
}

// sameShadows compares two sun views, and also gives the lit share of the first.
func sameShadows(a, b []uint8) (same, lit float64) {
	perPixel := 4 / float64(len(a))
	for i := 0; i < len(a); i += 4 {
		if max(a[i], b[i])-min(a[i], b[i]) < 32 {
			same += perPixel
		}
		lit += perPixel * float64(a[i]) / 255
	}
	return same, lit
}

func TestRasterizersAgree(t *testing.T) {
	text := realSlope(t) + lowSun + walker
	compute := newRig(t, text, sized(321, 181), autoQuality)
	hardware := newRig(t, text, sized(321, 181), autoQuality, hardwareRaster)
	for name, f := range map[string]render.Frame{
		"standing":               {Camera: compute.standing(0, 0, 1.7, 320, 5, 60)},
		"through the near plane": {Camera: compute.standing(0, 0, 0.04, 230, -10, 120)},
		"filling the screen":     {Camera: compute.standing(0, 0, 1.7, 320, -40, 0.2)},
	} {
		a, b := compute.surfaces(f), hardware.surfaces(f)
		words := 0
		for i, w := range a.Words {
			if w == b.Words[i] {
				words++
			}
		}
		depths, triangles := agreement(a, b), float64(words)/float64(len(a.Words))
		if depths < 0.999 || triangles < 0.99 || groundShare(a) < 0.3 {
			t.Fail()
		}
		t.Logf("%s: depths agree on %.5f, triangles on %.5f", name, depths, triangles)
	}
	f := render.Frame{Camera: compute.standing(0, 0, 30, 60, -20, 60)}
	if same, _ := sameShadows(compute.view(f, scene.ViewSun).Pix, hardware.view(f, scene.ViewSun).Pix); same < 0.999 {
		t.Errorf("shadows agree on only %.4f", same)
	}
}

func TestFullRasterQueuesChangeNothing(t *testing.T) {
	r := newRig(t, "[terrain]\nsize = 100.0\n[[prop]]\nkind = \"cabin\"\nposition = [6.0, -2.0]\n"+noSky)
	f := render.Frame{Camera: r.standing(0, 0, 0.04, 30, -20, 120)}
	want := r.surfaces(f)
	must(t, r.WithQueueRoom(1))
	if got := r.surfaces(f); !slices.Equal(got.Depth, want.Depth) || !slices.Equal(got.Words, want.Words) {
		t.Error("the picture changed when the queues overflowed")
	}
}

// rigOn remakes a rig's renderer on a device of the test's choosing.
func rigOn(t *testing.T, r *rig, c gpu.Config, fails func(owner, name string) bool) (other *rig, warnings *[]string) {
	t.Helper()
	c.Validate = gputest.Validate()
	d, err := gpu.Open(c)
	must(t, err)
	t.Cleanup(func() { must(t, d.Close()) })
	d.FailAllocations(fails)
	copied := *r
	warnings = new([]string)
	copied.Renderer, err = render.NewOn(d, r.world, render.Options{
		Settings: r.settings, Warn: func(w string) { *warnings = append(*warnings, w) },
	})
	must(t, err)
	return &copied, warnings
}

func TestNoRoomForThePoolFallsBackToLegacy(t *testing.T) {
	r := newRig(t, "[terrain]\nsize = 100.0\n"+noSky)
	starved, warnings := rigOn(t, r, gpu.Config{}, func(_, name string) bool { return name == "pool texels" })
	if len(*warnings) != 1 || !strings.Contains((*warnings)[0], "legacy") || starved.Settings().SnowPath != scene.SnowLegacy {
		t.Errorf("the path is %v, with warnings %q", starved.Settings().SnowPath, *warnings)
	}
	if share := agreement(r.surfaces(r.frame(0)), starved.surfaces(r.frame(0))); share < 0.999 {
		t.Errorf("the fallback agrees on only %.4f", share)
	}
}

func TestWithoutOptionalFeatures(t *testing.T) {
	r := newRig(t, bustle, sized(48, 27), leastSnow)
	masks := []gpu.Features{{Atomics64: true, IndirectCount: true}, {Atomics64: true}, {IndirectCount: true}}
	byCompute := r.view(r.frame(0), scene.ViewFinal)
	r.change(hardwareRaster)
	r.Reset()
	byHardware := r.view(r.frame(0), scene.ViewFinal)
	if mean := flip.Mean(byCompute, byHardware); mean > 0.01 {
		t.Errorf("the rasterizers' pictures differ by a mean FLIP of %.4f", mean)
	}
	// Each mask takes a device of its own, which is slow to start in software.
	for _, mask := range masks[:r.effort(1, len(masks))] {
		if r.settings.Raster = scene.RasterHardware; mask.Atomics64 {
			r.settings.Raster = scene.RasterAuto
		}
		plain, _ := rigOn(t, r, gpu.Config{Without: mask}, nil)
		if !bytes.Equal(plain.view(r.frame(0), scene.ViewFinal).Pix, byHardware.Pix) {
			t.Errorf("without %+v the picture is not the hardware rasterizer's", mask)
		}
		s := r.settings
		s.Raster = scene.RasterCompute
		if err := plain.Configure(s); mask.Atomics64 != (err != nil && strings.Contains(err.Error(), "--raster hardware")) {
			t.Errorf("without %+v, asking for the compute rasterizer gave %v", mask, err)
		}
	}
}

func TestSplitShowsBothPathsAndTheirDifference(t *testing.T) {
	r := newRig(t, "[terrain]\nsize = 100.0\n"+lowSun, sized(150, 60), func(s *scene.Settings) { s.Debug = scene.ViewSplit })
	p := r.capture(r.frame(0), render.Request{Views: []scene.View{scene.ViewFinal, scene.ViewSplit}})
	final, split := p.Views[0], p.Views[1]
	for y := range 60 {
		middle := final.Pix[final.PixOffset(51, y):final.PixOffset(100, y)]
		if !bytes.Equal(middle, split.Pix[split.PixOffset(1, y):split.PixOffset(50, y)]) {
			t.Fatalf("row %d of the first panel is not the middle of the picture", y)
		}
		for x := 1; x < 50; x++ {
			a, b, difference := split.RGBAAt(x, y).G, split.RGBAAt(50+x, y).G, split.RGBAAt(100+x, y).G
			if want := min(8*int(max(a, b)-min(a, b)), 255); b == 0 || int(difference) != want {
				t.Fatalf("at %d, %d the panels hold %d, %d and %d", x, y, a, b, difference)
			}
		}
	}
}
