package render_test

import (
	"image"
	"math"
	"slices"
	"testing"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/render"
)

// widestRow is the most that the sampler keeps for a work pixel in one buffer, in bytes.
const widestRow = 32

func testBuffersFitTheGrid(t *testing.T, s studio) {
	for _, size := range []image.Point{{321, 181}, {1280, 720}} {
		for _, scale := range []float64{0.25, 0.5, 0.75} {
			s.set(darkGround, sized(size.X, size.Y), func(s *scene.Settings) { s.ReservoirScale, s.Visibility = scale, scene.VisibilityWork })
			must(t, s.Finish())
			pixels := int64(math.Ceil(float64(size.X)*scale) * math.Ceil(float64(size.Y)*scale))
			var full []string
			rows := 0
			for _, a := range s.GPU().Allocations() {
				if a.Owner == "readback" {
					continue // host memory, left from earlier captures
				}
				each := a.Bytes / pixels // without the driver's padding
				if (a.Owner == "reservoir" || a.Owner == "glare") && (each > widestRow || int64(a.Width*a.Height) > pixels) {
					t.Errorf("%v at scale %g: %+v is larger than the work grid", size, scale, a)
				}
				if a.Owner == "reservoir" && each == widestRow {
					rows++
				}
				if image.Pt(a.Width, a.Height) == size || a.Bytes%int64(size.X*size.Y) == 0 && a.Bytes%pixels != 0 ||
					(a.Owner == "shade" || a.Name == "visibility") && each > 8 {
					full = append(full, a.Name)
				}
			}
			if slices.Sort(full); rows < 4 || !slices.Equal(full, []string{"picture", "radiance", "radiance history"}) {
				t.Errorf("%v at scale %g: %d buffers of rows, and at full size %q", size, scale, rows, full)
			}
		}
	}
}

func testWorkVisibility(t *testing.T, s studio) {
	picture := func(visibility scene.Visibility, frames int) lit {
		s.set(greyGround+lookingDownFrom(4)+boxAt([3]float64{0, 0.1, 0}, [3]float64{2, 0.2, 2})+"yaw = 20.0\nluminance = 500.0\n",
			sized(65, 37), func(s *scene.Settings) { s.Visibility, s.Bounces = visibility, 0 })
		return s.light(frames)
	}
	full, first, settled := picture(scene.VisibilityFull, 12), picture(scene.VisibilityWork, 1), picture(scene.VisibilityWork, 12)
	if !slices.Equal(full.depth.Data, settled.depth.Data) {
		t.Error("AOVs should not depend on the visibility buffer's size")
	}
	apart := func(l lit) float64 {
		var e, level estimate
		for x, y := range pixelsIn(l.bounds()) {
			e.add(l.brightness(x, y) - full.brightness(x, y))
			level.add(full.brightness(x, y))
		}
		return math.Sqrt(e.squares/e.n) / level.mean()
	}
	t.Logf("%.3f from full visibility on the first frame, and %.3f on the twelfth", apart(first), apart(settled))
	if !(apart(settled) < 0.15 && apart(settled) < 0.5*apart(first)) {
		t.Error("the picture should sharpen over time")
	}
}

func testSnowPathsShadeTheSkyAlike(t *testing.T, s studio) {
	const drifts = "terrain = { kind = 'flat', size = 100.0 }\nsnow = { depth = 1.0, relief = 3.0 }\nsky = { model = 'uniform', luminance = 1.0 }\n"
	var open [2]estimate
	for i, path := range []scene.SnowPath{scene.SnowCached, scene.SnowLegacy} {
		s.set(drifts+lookingDownFrom(8), directOnly, unreused, func(s *scene.Settings) { s.SnowPath = path })
		must(t, s.SetEffort(render.Effort{Paths: 32}))
		s.draw(0, 1)
		for _, p := range s.workLight(0) {
			open[i].add(float64(p.Sampled[0]))
		}
	}
	must(t, s.SetEffort(render.Effort{}))
	cached, legacy := 1-open[0].mean(), 1-open[1].mean()
	t.Logf("the snow hides %.2f%% of the sky when cached, and %.2f%% on the legacy path", 100*cached, 100*legacy)
	if !(cached >= 0.003 && math.Abs(legacy/cached-1) <= 0.1) {
		t.Error("they should hide the same, and some")
	}
}
