package render_test

import (
	"fmt"
	"image"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/assets/scene"
)

func TestLighting(t *testing.T) {
	s := newStudio(t)
	s.run("one lamp", testOneLamp)
	s.run("intensities", testIntensities)
	s.run("sizes", testSizes)
	s.run("awkward scenes", testAwkwardScenes)
	s.run("thin wire", testThinWire)
	s.run("one bright lamp", testOneBrightLamp)
	s.run("moving shadow", testMovingShadow)
	s.run("reset", testResetForgetsLight)
	s.run("glare", testGlare)
	s.run("spatial budget", testSpatialBudget)
	s.run("still view", testStillViewKeepsHistory)
	s.run("turn", testTurnEntersAtLeadingEdge)
	s.run("strafe", testStrafeUncovers)
	s.run("no smear", testStrafeLeavesNoSmear)
	s.run("lamps come and go", testLampsComeAndGo)
	s.run("fresh noise", testNoiseDoesNotRepeat)
	s.run("reuse pays", testReuseLowersNoise)
	s.run("samples follow", testSamplesFollowTheirProducers)
	s.run("no budget", testNoBudgetStillWritesEveryRow)
	s.run("adaptive budget", testAdaptiveBudget)
	s.run("sample views", testSampleViews)
	s.run("buffers", testBuffersFitTheGrid)
	s.run("work visibility", testWorkVisibility)
	s.run("snow paths", testSnowPathsShadeTheSkyAlike)
	s.run("bad requests", testBadRequests)
	s.run("reference", testReferenceMatchesClosedForms)
	s.run("domains", testDomains)
	s.run("past the cap", testPastTheCap)
	s.run("thrift", testSettledPixelsSpareRays)
	s.run("sharp shadows", testThriftKeepsShadowsSharp)
	s.run("rim", testTheRimBorrowsFromNoSide)
	s.run("no bias", testNoBias)
}

// The outermost pixels lie beyond the last work pixel, and take its light as it is.
const rim = 1

func testOneLamp(t *testing.T, s studio) {
	for _, sampler := range []scene.Sampler{scene.SamplerNative, scene.SamplerRIS} {
		for _, noDenoise := range []bool{false, true} {
			s.set(darkGround+lookingDownFrom(2)+lampAt(1, 3, -0.5, 120, 0)+"color = [1.0, 0.5, 0.2]\n",
				func(s *scene.Settings) { s.Sampler, s.NoDenoise = sampler, noDenoise })
			l := s.light(8)
			worst := l.worstError(s.world.Lamps, l.bounds().Inset(rim))
			t.Logf("%v, no-denoise %v: the worst pixel is off by %.2f%%", sampler, noDenoise, 100*worst)
			if worst > 0.01 {
				t.Error("that is over 1%")
			}
		}
	}
}

func testIntensities(t *testing.T, s studio) {
	var unit lit
	for _, candela := range []float64{1, 1e-3, 1e3, 1e6} {
		s.set(darkGround+lookingDownFrom(6)+lampAt(1, 3, 0, candela, 0)+lampAt(-2, 1, 1, candela, 0.2), sized(64, 36))
		l := s.light(6)
		if candela == 1 {
			unit = l
		}
		for x, y := range pixelsIn(l.bounds()) {
			if gain := l.brightness(x, y) / unit.brightness(x, y) / candela; !(math.Abs(gain-1) < 0.005) {
				t.Fatalf("at %g cd, pixel %d,%d has %g of its share", candela, x, y, gain)
			}
		}
	}
}

// Light that is out of place by a pixel is off by 2.5% here.
func testSizes(t *testing.T, s studio) {
	s.set(darkGround+lookingDownFrom(8)+lampAt(1, 3, -0.5, 120, 0), func(s *scene.Settings) { s.Accumulate = true })
	s.draw(0, 2)
	for _, scale := range []float64{0.25, 0.37, 0.5, 0.75} {
		// The denoiser takes the jitter on so steep a slope for noise, and blurs a little.
		for _, allowed := range []float64{0.01, 0.03} {
			if s.Device().Software && allowed == 0.03 && scale != 0.25 {
				continue // the coarsest grid blurs most
			}
			s.change(func(s *scene.Settings) {
				s.Size, s.ReservoirScale, s.NoDenoise = scene.Size{Width: 321, Height: 181}, scale, allowed == 0.01
			})
			l := s.light(3)
			if worst := l.worstError(s.world.Lamps, l.bounds().Inset(2*rim)); worst > allowed {
				t.Errorf("at scale %g a pixel is off by %.2f%%, over %g%%", scale, 100*worst, 100*allowed)
			}
		}
		must(t, s.Finish())
		want := [2]int{int(math.Ceil(321 * scale)), int(math.Ceil(181 * scale))}
		if got := s.stats[len(s.stats)-1].Reservoir; got.Grid != want || got.SurfacePixels != want[0]*want[1] {
			t.Errorf("at scale %g the grid is %v with %d surfaces, want %v, all surface", scale, got.Grid, got.SurfacePixels, want)
		}
	}
	for _, size := range []image.Point{{1, 1}, {3, 1}, {1, 2}} {
		s.set(darkGround+lookingDownFrom(0.1)+lampAt(0, 8, 0, 120, 0), sized(size.X, size.Y))
		if l := s.light(4); l.worstError(s.world.Lamps, l.bounds()) > 0.01 {
			t.Errorf("a picture of %v has radiance %v", size, l.radiance.Data)
		}
	}
}

// The shade pass shows a NaN as black, so under a grey sky every pixel must be
// as bright as the sky makes it, frame after frame.
func testAwkwardScenes(t *testing.T, s studio) {
	for name, lamps := range map[string]string{
		"no lamps":             "",
		"lamp on the ground":   lampAt(0, 0, 0, 1e6, 0),
		"sphere in the ground": lampAt(0, 0, 0, 100, 0.5),
		"lamp under ground":    lampAt(0, -1, 0, 100, 0),
		"lamp at the eye":      lampAt(0, 4, 0, 100, 0) + lampAt(0, 4, 0, 100, 1),
		"unlit lamp":           lampAt(0, 1, 0, 0, 0),
	} {
		s.set(greyGround+lookingDownFrom(4)+lamps, sized(65, 37))
		l := s.light(8)
		for x, y := range pixelsIn(l.bounds()) {
			if b := l.brightness(x, y); !(b > 0.99*clayAlbedo*100 && b < 1e10) {
				t.Fatalf("%s: pixel %d,%d has %g cd/m²", name, x, y, b)
			}
		}
	}
}

// A wire is thinner than a work pixel, so most of it is on none of them.
func testThinWire(t *testing.T, s studio) {
	s.set(greyGround + lookingDownFrom(8) + boxAt(mgl64.Vec3{0, 4, 0}, mgl64.Vec3{20, 0.01, 0.04}) + "yaw = 10.0\n")
	l := s.light(16)
	for x, y := range pixelsIn(l.bounds()) {
		if b := l.brightness(x, y) / (clayAlbedo * 100); !(b > 0.93 && b < 1.03) {
			t.Fatalf("pixel %d,%d has %.3f of the open sky's light", x, y, b)
		}
	}
}

func testOneBrightLamp(t *testing.T, s studio) {
	var dim strings.Builder
	for i := range 1000 {
		dim.WriteString(lampAt(float64(i%40)-19.5, 2, float64(i/40)-12, 0.5, 0))
	}
	s.set(darkGround + lookingDownFrom(10) + dim.String() + lampAt(25, 12, 0, 1e4, 0))
	l := s.light(16)
	worst := l.worstError(s.world.Lamps, l.bounds().Inset(rim))
	t.Logf("the worst pixel is off by %.1f%%", 100*worst)
	if worst > 0.1 {
		t.Error("that is a firefly")
	}
}

func testMovingShadow(t *testing.T, s studio) {
	// The slab passes above the camera, and its shadow's edge sweeps the picture in 4 frames.
	const slab = "[[route]]\nname = 'past'\npoints = [[0.0, 5.0, 0.0], [60.0, 5.0, 0.0]]\nspeed = 30.0\n" +
		"[[body]]\nsize = [16.0, 0.1, 16.0]\nroute = 'past'\n"
	const clearAt = 19 // the first frame with no shadow in view
	s.set(darkGround+lookingDownFrom(2)+lampAt(0, 10, 0, 1000, 0)+lampAt(0, 3, 0, 10, 0)+slab,
		sized(64, 36), func(s *scene.Settings) { s.Bounces = 0 })
	share := func(l lit) float64 {
		var ratio estimate
		for x, y := range pixelsIn(l.bounds()) {
			ratio.add(l.brightness(x, y) / l.unshadowed(s.world.Lamps, x, y)[0])
		}
		return ratio.mean()
	}
	if shadowed := share(s.light(12)); !(shadowed <= 0.15) {
		t.Fatalf("the slab lets %.2f of the light through", shadowed)
	}
	s.Reset()
	if after := share(s.light(clearAt + 4)); !(math.Abs(after-1) <= 0.05) {
		t.Errorf("4 frames after the shadow has left, the ground has %.2f of its light", after)
	}
}

func testResetForgetsLight(t *testing.T, s studio) {
	s.set(yard, sized(64, 36))
	first := s.light(4).radiance.Data
	s.draw(4, 7)
	s.Reset()
	if !slices.Equal(first, s.light(4).radiance.Data) {
		t.Error("frames from before a reset reach the picture")
	}
	if slices.Equal(first, s.light(4).radiance.Data) {
		t.Error("without a reset they should")
	}
}

func testGlare(t *testing.T, s studio) {
	const view = "camera = { position = [0.0, 30.0, 0.0], look_at = [0.0, 30.0, -1.0] }\n"
	seen := func(text string, frames int) (sums []float64) {
		s.set(darkGround+view+text, sized(64, 36), func(s *scene.Settings) { s.Exposure = scene.Exposure{EV: 5} })
		for n := range frames {
			picture, sum := s.view(s.frame(n), scene.ViewFinal), 0.0
			for x, y := range pixelsIn(image.Rect(24, 10, 40, 26)) {
				sum += float64(picture.RGBAAt(x, y).G)
			}
			sums = append(sums, sum)
		}
		return sums
	}
	lamp := lampAt(0, 30, -20, 20, 0)
	screen := func(edge float64) string { return boxAt(mgl64.Vec3{edge + 5, 30, -10}, mgl64.Vec3{10, 10, 0.1}) }
	open, beside, behind := seen(lamp, 1)[0], seen(lamp+screen(0.02), 6), seen(lamp+screen(-0.02), 6)
	report := fmt.Sprintf("in the open %g, beside an edge %v, behind it %v", open, beside, behind)
	if open < 1000 || slices.Min(beside) < 0.97*open || slices.Max(beside) > 1.03*open || slices.Max(behind) > 0.05*open {
		t.Error("a lamp should shine steadily up to an edge, and not behind it:", report)
	}
}
