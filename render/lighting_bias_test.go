package render_test

import (
	"fmt"
	"image"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/shade"
	"github.com/firn/firn/render/world"
)

// yardBoxes are the centres and sizes of a wall and a fence.
var yardBoxes = [][2]mgl64.Vec3{
	{{-2.3, 3, 0}, {2.6, 0.1, 6}},
	{{0, 3, 0}, {0.15, 0.05, 6}}, {{0.4, 3, 0}, {0.15, 0.05, 6}}, {{0.8, 3, 0}, {0.15, 0.05, 6}}, {{1.2, 3, 0}, {0.15, 0.05, 6}},
}

// yard has a lamp behind the wall, and the fence in the light of a sphere. They
// lie above the camera, so that it sees only ground, full of shadows' edges.
var yard = func() string {
	text := darkGround + lookingDownFrom(2) + lampAt(-1, 6, 0, 200, 0) + lampAt(0.5, 2.5, -1, 40, 0) +
		lampAt(1, 6, 0.5, 200, 0.15) + "color = [1.0, 0.6, 0.3]\n"
	for _, box := range yardBoxes {
		text += boxAt(box[0], box[1])
	}
	return text
}()

// yardBrightness is the exact brightness of the yard's ground. All shadows'
// edges run along Z, so a sphere's light is summed in strips across X.
func yardBrightness(lamps []world.Lamp, at mgl64.Vec3) (sum float64) {
	const strips = 32
	for _, lamp := range lamps {
		var open, all float64
		to := lamp.Position.Sub(at)
		across := mgl64.Vec3{to.Y(), -to.X(), 0}.Normalize().Mul(lamp.Radius)
		for i := range strips {
			x := (2*float64(i)+1)/strips - 1
			width := math.Sqrt(1 - x*x)
			all += width
			if !slices.ContainsFunc(yardBoxes, func(b [2]mgl64.Vec3) bool { return meetsBox(at, lamp.Position.Add(across.Mul(x)), b[0], b[1]) }) {
				open += width
			}
		}
		candela := (lamp.Intensity[0] + lamp.Intensity[1] + lamp.Intensity[2]) / 3
		sum += clayAlbedo / math.Pi * candela * to.Y() / math.Pow(to.Len(), 3) * open / all
	}
	return sum
}

// regions are the mean brightness of the picture's upright thirds.
type regions [3]estimate

// A trial is how regions are measured.
type trial struct {
	seeds, frames int
	// Every second pixel is one that a work pixel is taken from, so no
	// interpolation enters it. Smooth light may use them all.
	every int
}

func (s studio) measureRegions(text string, tr trial, changes ...func(*scene.Settings)) (r regions) {
	s.set(text, changes...)
	for seed := range tr.seeds {
		s.change(func(s *scene.Settings) { s.Seed = uint64(seed) })
		s.Reset()
		l := s.light(tr.frames)
		r.add(l.bounds(), tr.every, l.brightness)
	}
	return r
}

func (r *regions) add(area image.Rectangle, every int, brightness func(x, y int) float64) {
	var strips regions
	for x, y := range pixelsIn(area) {
		if (x+1)%every == 0 && (y+1)%every == 0 {
			strips[x*len(r)/area.Dx()].add(brightness(x, y))
		}
	}
	for i, strip := range strips {
		r[i].add(strip.mean())
	}
}

// against says whether a gain times these regions is within 1% or four standard
// errors of the truth, and how large the largest standard error is.
func (r regions) against(truth regions, gain float64) (agrees bool, noise float64, report string) {
	agrees = true
	for i, want := range truth {
		off := gain*r[i].mean()/want.mean() - 1
		spread := math.Hypot(r[i].standardError(), want.standardError()) / want.mean()
		agrees, noise = agrees && math.Abs(off) <= max(0.01, 4*spread), max(noise, spread)
		report += fmt.Sprintf("  %+.2f%% ± %.2f", 100*off, 100*spread)
	}
	return agrees, noise, report
}

func (r regions) check(t *testing.T, name string, truth regions) {
	t.Helper()
	agrees, noise, report := r.against(truth, 1)
	t.Logf("%s:%s", name, report)
	if !agrees || noise > 0.015 {
		t.Errorf("%s is biased, or too noisy to tell", name)
	}
	if brighter, _, _ := r.against(truth, 1.03); brighter {
		t.Errorf("%s would pass with a gain of 3%%", name)
	}
}

func testNoBias(t *testing.T, s studio) {
	size, tr := pictureOf(96, 54), trial{seeds: 6, frames: 12, every: 2}
	measure := func(sampler scene.Sampler, budget float64) regions {
		return s.measureRegions(yard, tr, size, rawMean, func(s *scene.Settings) { s.Sampler, s.SpatialBudget, s.Bounces = sampler, budget, 0 })
	}
	s.set(yard, size)
	l := s.light(1)
	pixel := vectorAt(l.position, 1, 1).Sub(vectorAt(l.position, 0, 0))
	var truth regions
	truth.add(l.bounds(), tr.every, func(x, y int) (mean float64) {
		for n := range tr.frames {
			jitter := shade.Jitter(n)
			at := vectorAt(l.position, x, y).Add(mgl64.Vec3{jitter.X() * pixel.X(), 0, jitter.Y() * pixel.Z()})
			mean += yardBrightness(s.world.Lamps, at) / float64(tr.frames)
		}
		return mean
	})

	s.measureRegions(yard, trial{tr.seeds, 1, tr.every}, size, pathTraced(tr.frames, 0)).check(t, "reference", truth)
	measure(scene.SamplerRIS, 0).check(t, "ris", truth)
	for _, budget := range []float64{0, 0.5, 1} {
		measure(scene.SamplerNative, budget).check(t, fmt.Sprint("native at budget ", budget), truth)
	}

	s.WithoutMIS(true)
	defer s.WithoutMIS(false)
	tr.seeds = 3
	agrees, _, report := measure(scene.SamplerNative, 1).against(truth, 1)
	t.Logf("without shadows in the weights:%s", report)
	if agrees {
		t.Error("that bias goes unseen")
	}
	s.set(darkGround)
}

// A roof hides the sun and the lamp from all that the camera sees. That leaves
// the sky, a glowing box, and their light and the sun's and the lamp's off a wall.
func testAmbientAgrees(t *testing.T, s studio) {
	porch := bareGround + "sky = { sun = [180.0, 50.0] }\n" + lookingDownFrom(1) +
		boxAt(mgl64.Vec3{0, 2, 1.7}, mgl64.Vec3{4, 0.1, 2.5}) + boxAt(mgl64.Vec3{0, 2, -2}, mgl64.Vec3{6, 4, 0.2}) +
		boxAt(mgl64.Vec3{2, 0.5, 0}, mgl64.Vec3{1, 1, 2}) + "color = [1.0, 0.7, 0.4]\nluminance = 20000.0\n" +
		lampAt(0, 3, 0.9, 5e5, 0.1)
	tr := trial{seeds: 6, frames: 1, every: 1}
	for bounces := range 2 {
		truth := s.measureRegions(porch, tr, pictureOf(192, 108), pathTraced(1, bounces))
		got := s.measureRegions(porch, tr, pictureOf(192, 108), rawMean, func(s *scene.Settings) { s.Bounces, s.ReservoirScale = bounces, 0.75 })
		got.check(t, fmt.Sprint("bounces ", bounces), truth)
	}
}
