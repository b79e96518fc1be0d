package sky

import (
	"fmt"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/internal/geo"
)

func withMoon(p Params, azimuth, elevation, lit float64) Params {
	p.Moon = geo.Moon{Direction: direction(azimuth, elevation), Distance: geo.MoonDistance, Lit: lit}
	return p
}

// One probe serves all these, since its first tables are the dearest part.
func TestNight(t *testing.T) {
	p := newProbe(t)
	for name, check := range map[string]func(*testing.T, probe){
		"moonlight": checkMoonlight, "handover": checkHandover, "moon's disc": checkMoonDisc,
		"stars": checkStars, "snowfall": checkSnowfall, "cloud": checkCloud,
	} {
		t.Run(name, func(t *testing.T) { check(t, probe{t, p.device, p.sky, p.pixel}) })
	}
}

// A high full moon gives about a quarter of a lux, and a half moon a tenth of that.
func checkMoonlight(t *testing.T, p probe) {
	dark := sunAt(-40, 0)
	glow := luminance(p.illuminance(dark))
	full := luminance(p.illuminance(withMoon(dark, 20, 60, 1))) - glow
	within(t, "a full moon's lux", full, 0.22, 0.32)
	within(t, "a half moon over a full one", (luminance(p.illuminance(withMoon(dark, 20, 60, 0.5)))-glow)/full, 0.08, 0.11)
	if withMoon(dark, 20, 60, 0).Sunlit() || withMoon(dark, 20, -20, 1).Sunlit() || !withMoon(dark, 20, 60, 0.5).Sunlit() {
		t.Error("a moon must cast shadows when it is up and lit, and only then")
	}
	sky := p.ask(withMoon(dark, 20, 60, 1), toward(20, 55, 0), toward(200, 55, 0))
	within(t, "the sky beside the moon over that opposite", luminance(sky[0].Sky)/luminance(sky[1].Sky), 2, 20)
}

func checkHandover(t *testing.T, p probe) {
	before := math.Inf(1)
	for _, sun := range []float64{-6, -6.49, -6.51, -7.5, -8.5, -10, -14} {
		params := withMoon(sunAt(sun, 0), 20, 60, 1)
		lux := luminance(p.illuminance(params))
		if lux >= before || sun == -6.51 && lux < 0.96*before {
			t.Errorf("the light goes from %.4g to %.4g lux as the sun sinks to %g°", before, lux, sun)
		}
		near(t, fmt.Sprintf("OpenSnow at %g°", sun), params.OpenSnow(), 0.8/math.Pi*lux, 0.15)
		before = lux
	}
}

// patch integrates what lies beyond the air over a square of the sky, in lux.
// It also returns the part that is on the left.
func (p probe) patch(params Params, centre mgl64.Vec3, span float64, n int) (lux, left float64) {
	p.pixel = float32(span / float64(n))
	right := centre.Cross(mgl64.Vec3{0, 1, 0}).Normalize()
	up := right.Cross(centre)
	var questions []mgl32.Vec4
	for i := range n * n {
		x, y := (float64(i%n)+0.5)/float64(n)-0.5, (float64(i/n)+0.5)/float64(n)-0.5
		questions = append(questions, along(centre.Add(right.Mul(x*span)).Add(up.Mul(y*span)).Normalize(), 0))
	}
	for i, a := range p.ask(params, questions...) {
		part := luminance(a.Disc) * float64(p.pixel*p.pixel)
		if lux += part; i%n < n/2 {
			left += part
		}
	}
	return lux, left
}

func checkMoonDisc(t *testing.T, p probe) {
	// The sun is to the moon's left, and then to its right.
	for _, c := range []struct{ azimuth, lit, low, high float64 }{{290, 0.25, 0.9, 1}, {110, 0.25, 0, 0.1}, {20, 1, 0.4, 0.6}} {
		params := withMoon(sunAt(-12, 0), c.azimuth, 60, c.lit)
		lux, left := p.patch(params, params.Moon.Direction, 0.012, 24)
		near(t, fmt.Sprint("the disc's integral, lit ", c.lit), lux, luminance(p.ask(params, toward(0, 0, 0))[0].Sunlight), 0.15)
		within(t, "the share on its left", left/lux, c.low, c.high)
	}
}

func checkStars(t *testing.T, p probe) {
	const span = 0.15
	// Near the galaxy's north pole, the sky is clear of the Milky Way.
	pole := geo.EquatorFromGalaxy().Mul3x1(mgl64.Vec3{0.3, 0, 1}.Normalize())
	seen := func(sun, elevation float64, n int) float64 {
		params := sunAt(sun, 0)
		params.Stars = mgl64.Rotate3DX(mgl64.DegToRad(elevation)).Mul3(mgl64.QuatBetweenVectors(pole, direction(0, 0)).Mat4().Mat3())
		lux, _ := p.patch(params, direction(0, elevation), span, n)
		return lux
	}
	high := seen(-40, 80, 96)
	// The law of their counts sums to 2.4e-5 lux from each steradian. They are
	// four times as bright, sparser here, and dimmed by the air, which makes 5e-5.
	within(t, "starlight, lux per steradian", high/(span*span), 3e-5, 1e-4)
	near(t, "the same stars in finer pixels", seen(-40, 80, 150), high, 0.05)
	within(t, "the same stars 8° up", seen(-40, 8, 96)/high, 0.3, 0.55)
	within(t, "stars under the horizon", seen(-40, -20, 32), 0, 0)
}

func checkSnowfall(t *testing.T, p probe) {
	fine := sunAt(30, 0)
	snowy := fine
	snowy.Snowfall = 0.002
	contrast := func(params Params) float64 {
		a := p.ask(params, toward(0, 0, 500))[0]
		return luminance(a.White.Sub(a.Black))
	}
	near(t, "contrast at one optical depth", contrast(snowy)/contrast(fine), 1/math.E, 0.001)
	within(t, "daylight under snowfall", luminance(p.illuminance(snowy))/luminance(p.illuminance(fine)), 0.6, 1)
}

func checkCloud(t *testing.T, p probe) {
	params := sunAt(30, 0)
	params.LandLow, params.LandHigh = mgl64.Vec3{-5000, -1000, -5000}, mgl64.Vec3{20, 1000, 5000}
	for name, c := range map[string]struct {
		point mgl64.Vec3
		lost  float32
	}{
		"a far edge":           {mgl64.Vec3{-5000, -800, 700}, 1},
		"the edge close by":    {mgl64.Vec3{20, -2, 0}, 1},
		"the ground underfoot": {mgl64.Vec3{5, -2, 0}, 0},
		"the middle":           {mgl64.Vec3{-2500, -800, 0}, 0},
		"the skyline":          {mgl64.Vec3{-5000, 500, 0}, 0},
	} {
		if got := p.ask(params, along(c.point.Normalize(), c.point.Len()))[0].Lost[0]; got != c.lost {
			t.Errorf("%g of %s is lost, want %g", got, name, c.lost)
		}
	}
	params.Model = Uniform
	within(t, "what is lost under a uniform sky", float64(p.ask(params, toward(90, -5, 20))[0].Lost[0]), 0, 0)
}
