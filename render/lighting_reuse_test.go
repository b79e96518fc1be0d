package render_test

import (
	"image"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/render"
	"github.com/firn/firn/render/world"
)

// workLight reads the last frame's light, and the reference's from so many paths.
func (s studio) workLight(paths int) []render.WorkPixel {
	s.t.Helper()
	l, err := s.WorkLight(s.t.Context(), paths)
	must(s.t, err)
	return l.Pixels
}

// relativeNoise is the root mean square of the luminance's relative error.
func relativeNoise(got, truth []render.WorkPixel) float64 {
	luminance := func(c [3]float32) float64 { return float64(0.2126*c[0] + 0.7152*c[1] + 0.0722*c[2]) }
	var e estimate
	for i, p := range got {
		e.add(luminance(p.Sampled)/luminance(truth[i].Traced) - 1)
	}
	return math.Sqrt(e.squares / e.n)
}

// A lantern and its trail cross the picture fast, so a sample that stays behind is soon wrong.
func testSamplesFollowTheirProducers(t *testing.T, s studio) {
	const dash = "[[route]]\nname = 'dash'\npoints = [[-9.0, 2.5, 0.0], [60.0, 2.5, 0.0]]\nspeed = 20.0\n"
	for name, producer := range map[string]string{
		"body":         "[[body]]\nshape = 'sphere'\nsize = 0.3\nluminance = 1000.0\nroute = 'dash'\nstart = 0.3\n",
		"rolling tube": "[[tube]]\nroute = 'dash'\nstart = 0.7\nabove = 0.0\nlength = 6.0\n",
	} {
		const frames = 10
		s.set(darkGround+lookingDownFrom(2)+dash+producer, directOnly)
		var truth []render.WorkPixel
		off := map[scene.Sampler]float64{}
		for _, sampler := range []scene.Sampler{scene.SamplerNative, scene.SamplerTexel} {
			s.change(func(s *scene.Settings) { s.Sampler = sampler })
			s.draw(0, frames)
			if truth == nil {
				truth = s.workLight(32)
			}
			var got, want float64
			for i, p := range s.workLight(0) {
				got, want = got+float64(p.Sampled[1]), want+float64(truth[i].Traced[1])
			}
			off[sampler] = math.Abs(got/want - 1)
		}
		t.Logf("%s: the mean is off by %v", name, off)
		if !(off[scene.SamplerNative] < 0.1 && off[scene.SamplerTexel] > 0.2) {
			t.Errorf("%s: native should follow it, and texel stay behind", name)
		}
	}
}

func testReuseLowersNoise(t *testing.T, s studio) {
	const frames = 16
	s.set(greyGround+slats+garland, directOnly, unreused)
	s.draw(frames-1, frames)
	truth := s.workLight(128)
	alone := relativeNoise(truth, truth)
	s.change(func(s *scene.Settings) { s.Sampler = scene.SamplerNative })
	s.draw(0, frames)
	reused := relativeNoise(s.workLight(0), truth)
	t.Logf("relative error %.3f alone, and %.3f with reuse", alone, reused)
	if !(reused < alone/2) {
		t.Error("reuse should halve it")
	}
}

// The pole is far from the lamp's rays and hides little sky, so all the ground should be as bright as without it.
func testStrafeLeavesNoSmear(t *testing.T, s studio) {
	s.set(greyGround+boxAt(mgl64.Vec3{0, 4.6, 0}, mgl64.Vec3{0.1, 0.05, 8})+lampAt(0, 3, 0, 1000, 0.1), sized(96, 54))
	at := func(n int) render.Frame {
		eye := mgl64.Vec3{0.06 * float64(n-6), 6, 0}
		return render.Frame{Index: n, Camera: world.LookAt(eye, mgl64.Vec3{eye.X(), 0, 0}, 60)}
	}
	const last = 11
	for n := range last {
		must(t, s.Draw(at(n)))
	}
	p := s.capture(at(last), render.Request{AOVs: []render.AOV{render.AOVRadiance, render.AOVPosition, render.AOVNormal}}).AOVs
	l := lit{radiance: p[0], position: p[1], normal: p[2]}
	for x := 2; x < 94; x++ {
		// Pixels at the pole's edges hold some of its colour.
		if slices.ContainsFunc([]int{x - 2, x, x + 2}, func(x int) bool { return vectorAt(l.position, x, 27).Y() > 1 }) {
			continue
		}
		var share estimate
		for y := rim; y < 54-rim; y++ {
			share.add(l.brightness(x, y) / (l.unshadowed(s.world.Lamps, x, y)[0] + clayAlbedo*100))
		}
		if !(math.Abs(share.mean()-1) <= 0.04) {
			t.Errorf("column %d has %.3f of its light", x, share.mean())
		}
	}
}

func testLampsComeAndGo(t *testing.T, s studio) {
	red, blue := lampAt(-1, 3, 0, 100, 0)+"color = [1.0, 0.0, 0.0]\n", lampAt(1, 3, 0, 100, 0)+"color = [0.0, 0.0, 1.0]\n"
	// Each is drawn straight after the one before, whose reservoirs name other lamps by the same numbers.
	for _, lamps := range []string{red + blue, blue + red, red, blue + lampAt(0, 4, 0, 50, 0) + red} {
		s.set(darkGround+lookingDownFrom(2)+lamps, sized(128, 72))
		l := s.light(2)
		var got, want mgl64.Vec3
		for x, y := range pixelsIn(l.bounds()) {
			got, want = got.Add(vectorAt(l.radiance, x, y)), want.Add(l.unshadowed(s.world.Lamps, x, y))
		}
		if !(got.Sub(want).Len() < 0.04*want.Len()) {
			t.Errorf("with %d lamps the light sums to %v, want %v", len(s.world.Lamps), got, want)
		}
	}
}

func testNoiseDoesNotRepeat(t *testing.T, s studio) {
	s.set(darkGround+lookingDownFrom(0.2)+glowBox+garland, directOnly, unreused)
	var frames [][]render.WorkPixel
	for _, n := range []int{0, 1, 2, 4, 8, 16, 64, 256, 1024} {
		must(t, s.Draw(render.Frame{Index: n, Camera: s.world.Camera}))
		frames = append(frames, s.workLight(0))
	}
	for i, a := range frames {
		for _, b := range frames[:i] {
			var x, y, product estimate
			for k := range a {
				x.add(float64(a[k].Sampled[0]))
				y.add(float64(b[k].Sampled[0]))
				product.add(float64(a[k].Sampled[0] * b[k].Sampled[0]))
			}
			if r := (product.mean() - x.mean()*y.mean()) / (x.standardError() * y.standardError() * (x.n - 1)); !(r < 0.5) {
				t.Errorf("the noise of two frames has a correlation of %.2f", r)
			}
		}
	}
}

func testNoBudgetStillWritesEveryRow(t *testing.T, s studio) {
	s.set(yard, directOnly, func(s *scene.Settings) { s.SpatialBudget = 0 })
	for n := range 4 {
		picture := s.view(s.frame(n), scene.ViewConfidence)
		code := legendColour(scene.ViewConfidence, "1")
		code.R *= uint8(n + 1)
		code.G, code.B = code.R, code.R
		if share := shareOf(picture, picture.Rect, code); share != 1 {
			t.Errorf("on frame %d, %.0f%% of the rows count %d frames", n, 100*share, n+1)
		}
	}
}

func testAdaptiveBudget(t *testing.T, s studio) {
	for _, budget := range []float64{0, 0.25, 1} {
		s.set(yard, sized(128, 64), func(s *scene.Settings) {
			s.BudgetMode, s.SpatialBudget, s.Bounces, s.NoDenoise = scene.BudgetAdaptive, budget, 0, true
		})
		s.draw(0, 6)
		// The last tile of each row comes into view.
		f := s.frame(6)
		f.Camera.Position[0] += 0.55
		views := s.capture(f, render.Request{Views: []scene.View{scene.ViewSpatialBudget, scene.ViewPressure}}).Views
		spent, fresh := shareOf(views[0], views[0].Rect, codeGreen), shareOf(views[0], image.Rect(112, 0, 128, 64), codeGreen)
		if math.Abs(spent-budget) > 0.02 || fresh < min(3.5*budget, 1) {
			t.Errorf("at budget %g, %.3f spend it, and %.3f of those that have just come into view", budget, spent, fresh)
		}
		if old, young := views[1].RGBAAt(20, 30).R, views[1].RGBAAt(120, 30).R; old > 128 || young < 240 {
			t.Errorf("pressure is %d with a history and %d without", old, young)
		}
	}
}

func testSampleViews(t *testing.T, s studio) {
	ground := darkGround + lookingDownFrom(2)
	for _, c := range []struct {
		text, domain, shift string
		sampler             scene.Sampler
	}{
		{text: ground + lampAt(0, 3, 0, 9, 0), domain: "point", shift: "cone"},
		{text: ground + lampAt(0, 3, 0, 9, 0.1), domain: "sphere", shift: "cone"},
		{text: ground + lampAt(0, 9, 0, 9, 0) + "aim = [0.0, 0.0, 0.0]\n", domain: "spot", shift: "cone"},
		{text: ground + garland, domain: "tube", shift: "carried"},
		{text: ground + garland, domain: "tube", shift: "frozen", sampler: scene.SamplerTexel},
		{text: ground + boxAt(mgl64.Vec3{0, 4, 0}, mgl64.Vec3{1, 1, 1}) + "luminance = 9.0\n", domain: "body", shift: "carried"},
		{text: ground, domain: "triangle", shift: "carried"},
		{text: greyGround + lookingDownFrom(2), domain: "sky", shift: "direction"},
		{text: ground + boxAt(mgl64.Vec3{0, 3, 0}, mgl64.Vec3{90, 0.1, 90}) + lampAt(0, 2.5, 0, 9, 0) + "aim = [0.0, 9.0, 0.0]\nangle = 179.0\n",
			domain: "bounce", shift: "reconnected"},
	} {
		s.set(c.text, sized(16, 16), func(s *scene.Settings) { s.Sampler = c.sampler })
		if c.domain == "triangle" {
			s.addPane(mgl64.Vec3{0, 4, 0}, mgl64.Vec3{1, 1, 1}, 9)
		}
		s.draw(0, 1)
		views := s.capture(s.frame(1), render.Request{Views: []scene.View{scene.ViewDomain, scene.ViewShift, scene.ViewTrust}}).Views
		domain := shareOf(views[0], views[0].Rect, legendColour(scene.ViewDomain, c.domain))
		shift := shareOf(views[1], views[1].Rect, legendColour(scene.ViewShift, c.shift))
		if domain < 0.7 || shift != domain {
			t.Errorf("%.2f of the picture shows %s, and %.2f %s", domain, c.domain, shift, c.shift)
		}
		if trust := views[2].RGBAAt(8, 8).R; c.domain == "point" && (trust < 100 || trust > 128) {
			t.Errorf("half of a second frame should be history, not %d/255", trust)
		}
	}
}

func testBadRequests(t *testing.T, s studio) {
	s.set(darkGround)
	if _, err := s.WorkLight(t.Context(), 0); err == nil {
		t.Error("there is no light to read before the first frame")
	}
	for _, e := range []render.Effort{{Candidates: 17}, {LampRays: -1}, {Paths: 65}, {Taps: 9}, {Confidence: 31}} {
		if s.SetEffort(e) == nil {
			t.Errorf("%+v is out of range", e)
		}
	}
}
