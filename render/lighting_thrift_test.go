package render_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/render"
)

// halfShaded has the hard edge of one shadow, at a slant.
var halfShaded = lookingDownFrom(2) + lampAt(0, 6, 0, 2000, 0) + boxAt(mgl64.Vec3{-3, 3, 0}, mgl64.Vec3{6, 0.1, 12}) + "yaw = 20.0\n"

// raysOfLastFrame returns each pass's rays for a work pixel.
func raysOfLastFrame(s studio) map[string]float64 {
	must(s.t, s.Finish())
	stats, rays := s.stats[len(s.stats)-1], map[string]float64{}
	for _, p := range stats.Passes {
		rays[p.Name] = float64(p.Rays) / float64(stats.Reservoir.SurfacePixels)
	}
	return rays
}

func testSettledPixelsSpareRays(t *testing.T, s studio) {
	// A sphere's samples all differ, so an exact merge traces both.
	const lamp = "[[lamp]]\nposition = [0.0, 9.0, 0.0]\nradius = 0.1\n"
	// One row and one column of the grid follow paths of their own.
	const offLatticeRim = (32 + 16 - 1) / (32 * 16.0)
	for _, c := range []struct {
		name                              string
		effort                            render.Effort
		frames                            int
		sample, bounce, temporal, spatial float64
	}{
		{name: "young", frames: 2, sample: 2, bounce: 2},
		{name: "settled", frames: 6, sample: 1.25 + offLatticeRim},
		{name: "exact", effort: render.Effort{Exact: true}, frames: 6, sample: 2, bounce: 2, temporal: 2, spatial: 2},
	} {
		s.set(greyGround+lookingDownFrom(2)+lamp, sized(64, 32))
		must(t, s.SetEffort(c.effort))
		s.draw(0, c.frames)
		got := raysOfLastFrame(s)
		must(t, s.SetEffort(render.Effort{}))
		for pass, want := range map[string]float64{"sample": c.sample, "bounce": c.bounce, "temporal": c.temporal, "spatial": c.spatial} {
			// Neighbours may hold the same sample, and some lie past the grid's edge.
			if !(got[pass] <= want && got[pass] >= 0.9*want) {
				t.Errorf("%s: %s sends %.3f rays for a work pixel, want %g", c.name, pass, got[pass], want)
			}
		}
	}
}

// With one point lamp the reference is exact, and so is every traced merge.
func testThriftKeepsShadowsSharp(t *testing.T, s studio) {
	wrongPixels := func() (wrong int) {
		s.set(darkGround+halfShaded, sized(96, 48), func(s *scene.Settings) { s.Bounces, s.SpatialBudget = 0, 1 })
		s.draw(0, 10)
		for _, p := range s.workLight(1) {
			if !(math.Abs(float64(p.Sampled[1]-p.Traced[1])) <= 0.5) { // of about 16 cd/m²
				wrong++
			}
		}
		return wrong
	}
	if wrong := wrongPixels(); wrong > 0 {
		t.Errorf("light has crossed the edge in %d work pixels", wrong)
	}
	s.EdgeBlind(true)
	defer s.EdgeBlind(false)
	if wrong := wrongPixels(); wrong < 5 {
		t.Errorf("blind to edges, it should cross in more than %d", wrong)
	}
}
