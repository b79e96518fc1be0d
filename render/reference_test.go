package render_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/assets/scene"
)

func pathTraced(samples, bounces int) func(*scene.Settings) {
	return func(s *scene.Settings) { s.Sampler, s.Samples, s.Bounces = scene.SamplerReference, samples, bounces }
}

// checkClosedForm compares a path-traced picture with the exact brightness of
// its pixels, leaving out those for which that is 0. Pixels are independent.
func checkClosedForm(t *testing.T, l lit, exact func(x, y int) float64) {
	t.Helper()
	// Paths start all over a pixel, and the closed form is for its centre.
	const footprintError = 1e-3
	var ratio estimate
	for x, y := range pixelsIn(l.bounds()) {
		if want := exact(x, y); want > 0 {
			ratio.add(l.brightness(x, y) / want)
		}
	}
	t.Logf("%.0f pixels have %.4f ± %.4f of the closed form", ratio.n, ratio.mean(), ratio.standardError())
	if !(ratio.n >= 200 && ratio.standardError() < 0.004) {
		t.Error("that is too few samples to show a bias")
	}
	if !(math.Abs(ratio.mean()-1) <= 4*ratio.standardError()+footprintError) {
		t.Error("the reference is biased")
	}
}

func testReferenceMatchesClosedForms(_ *testing.T, s studio) {
	small := sized(64, 36)
	unshadowed := func(l lit) func(x, y int) float64 {
		return func(x, y int) float64 { return l.unshadowed(s.world.Lamps, x, y)[0] }
	}
	// underBall is the share of the ground's cosine-weighted sky that a ball fills.
	const ball = "[[body]]\nshape = 'sphere'\nposition = [0.0, 2.0, 0.0]\nsize = 3.0\n"
	underBall := func(l lit, x, y int) float64 {
		if vectorAt(l.position, x, y).Y() > 0.01 || isSkyAt(l.depth, x, y) {
			return math.NaN()
		}
		to := mgl64.Vec3{0, 2, 0}.Sub(vectorAt(l.position, x, y))
		return 1.5 * 1.5 * to.Y() / math.Pow(to.Len(), 3)
	}
	const belowBall = "camera = { position = [0.0, 0.45, 1.5], look_at = [0.0, -0.6, 0.5] }\n"

	s.run("point lamp", func(t *testing.T, s studio) {
		s.set(darkGround+lookingDownFrom(4)+lampAt(1, 3, -0.5, 120, 0), small, pathTraced(32, 1))
		l := s.light(1)
		checkClosedForm(t, l, unshadowed(l))
		if worst := l.worstError(s.world.Lamps, l.bounds()); worst > 0.01 {
			t.Errorf("a pixel is off by %.2f%%", 100*worst)
		}
	})
	s.run("sphere lamp", func(t *testing.T, s studio) {
		s.set(darkGround+lookingDownFrom(4)+lampAt(1, 2, -0.5, 120, 1.5), small, pathTraced(16, 1))
		l := s.light(1)
		checkClosedForm(t, l, unshadowed(l))
	})
	s.run("half-sunk sphere lamp", func(t *testing.T, s studio) {
		// The horizon halves the lamp's cone, which no point lamp can imitate.
		const radius, candela = 1.0, 120.0
		s.set(darkGround+lookingDownFrom(6)+lampAt(0, 0, 0, candela, radius), small, pathTraced(80, 0))
		l := s.light(1)
		checkClosedForm(t, l, func(x, y int) float64 {
			d := vectorAt(l.position, x, y).Len()
			if d < 2.5*radius {
				return 0
			}
			angle, radiance := math.Asin(radius/d), candela/(math.Pi*radius*radius)
			return clayAlbedo / math.Pi * radiance * (angle - math.Sin(angle)*math.Cos(angle))
		})
	})
	s.run("more lamps than are weighed", func(t *testing.T, s studio) {
		const row = "[[lamp]]\nalong = [[-10.0, 0.0], [10.0, 1.0]]\nspacing = 0.1\nabove = 2.0\ncandela = 1.0\n"
		s.set(darkGround+lookingDownFrom(4)+row, small, pathTraced(8, 0))
		l := s.light(1)
		checkClosedForm(t, l, unshadowed(l))
	})
	s.run("uniform sky", func(t *testing.T, s studio) {
		s.set(greyGround+lookingDownFrom(4), small, pathTraced(4, 1))
		checkClosedForm(t, s.light(1), func(int, int) float64 { return clayAlbedo * 100 })
	})
	s.run("uniform sky behind a ball", func(t *testing.T, s studio) {
		s.set(greyGround+belowBall+ball, small, pathTraced(32, 0))
		l := s.light(1)
		checkClosedForm(t, l, func(x, y int) float64 { return clayAlbedo * 100 * (1 - underBall(l, x, y)) })
	})
	s.run("glowing ball", func(t *testing.T, s studio) {
		s.set(darkGround+belowBall+ball+"color = [1.0, 1.0, 1.0]\nluminance = 50.0\n", small, pathTraced(64, 0))
		l := s.light(1)
		checkClosedForm(t, l, func(x, y int) float64 { return clayAlbedo * 50 * underBall(l, x, y) })
	})
	s.run("bounce", func(t *testing.T, s studio) {
		// Half of what a lone wall sees is sky, and half is ground that the sky lights.
		const facingWall = "camera = { position = [0.0, 1.0, 0.1], look_at = [0.0, 1.0, 0.0] }\n"
		wall := boxAt(mgl64.Vec3{0, 1, -0.005}, mgl64.Vec3{0.25, 0.15, 0.01})
		s.set("terrain = { kind = 'flat', size = 4000.0 }\nsnow = { depth = 0.0, relief = 0.0 }\n"+
			"sky = { model = 'uniform', luminance = 100.0 }\n"+facingWall+wall, small, pathTraced(4, 1))
		checkClosedForm(t, s.light(1), func(int, int) float64 { return clayAlbedo * 100 * (1 + clayAlbedo) / 2 })
	})
}
