package sky

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/internal/gpu"
	"github.com/firn/firn/internal/gpu/gputest"
	"github.com/firn/firn/shaders/layout"
)

// The ranges are those of clear skies: about 100 klx at noon, 400 to 1,000 lux
// at sunset, 3.4 lux at the end of civil twilight, 0.008 at the end of nautical.
// Clean air over snow is on the bright side of these.
func TestIlluminanceFromNoonToNight(t *testing.T) {
	p := newProbe(t)
	for _, c := range []struct{ elevation, low, high float64 }{
		{60, 95e3, 120e3}, {30, 48e3, 66e3}, {10, 12e3, 21e3}, {0, 400, 1300},
		{-3, 30, 170}, {-6, 1.5, 8}, {-12, 0.004, 0.03}, {-40, 0.002, 0.01},
	} {
		within(t, fmt.Sprintf("lux with the sun at %g°", c.elevation), luminance(p.illuminance(sunAt(c.elevation, 0))), c.low, c.high)
	}
	before := math.Inf(1)
	for elevation := 4.0; elevation > -12; elevation-- {
		now := luminance(p.ask(sunAt(elevation, 1500), toward(0, 90, 0))[0].Sky)
		if now >= before || elevation < 4 && now < before/4 {
			t.Errorf("the zenith goes from %.3g to %.3g cd/m² as the sun sinks to %g°", before, now, elevation)
		}
		before = now
	}
}

func TestColors(t *testing.T) {
	p := newProbe(t)
	blueOverRed := func(c mgl32.Vec4) float64 { return float64(c[2] / c[0]) }
	noon := p.ask(sunAt(45, 1500), toward(0, 90, 0), toward(sunAzimuth+90, 1, 0))
	within(t, "the zenith by day, cd/m²", luminance(noon[0].Sky), 800, 4000)
	within(t, "the horizon by day, cd/m²", luminance(noon[1].Sky), 5000, 18000)
	within(t, "blue over red at the zenith", blueOverRed(noon[0].Sky), 3, 6)
	within(t, "blue over red of daylight", blueOverRed(p.illuminance(sunAt(45, 1500))), 0.95, 1.15)
	within(t, "blue over red of a setting sun", blueOverRed(p.ask(sunAt(1, 1500), toward(0, 0, 0))[0].Sunlight), 0, 0.15)

	dusk := p.ask(sunAt(-4, 1500), toward(0, 90, 0), toward(sunAzimuth, 1, 0))
	within(t, "blue over red at the zenith at dusk", blueOverRed(dusk[0].Sky), 3, 9)
	within(t, "blue over red of the afterglow", blueOverRed(dusk[1].Sky), 0, 0.4)
}

// Straight up, each constituent's column has a closed form.
func TestOverheadSunFollowsBeersLaw(t *testing.T) {
	p, air := newProbe(t), clearAir()
	for _, altitude := range []float64{0, 3000} {
		depth := air.Rayleigh.Mul(float32(8000 * math.Exp(-altitude/8000))).
			Add(air.AerosolExtinction.Mul(float32(1500*math.Exp(-altitude/1500) + 0.012*10e3))).
			Add(air.OzoneAbsorption.Mul(15e3))
		var spectrum mgl32.Vec4
		for i := range spectrum {
			spectrum[i] = solarIlluminance * float32(math.Exp(-float64(depth[i])))
		}
		want := air.RGBFromSpectrum.Mul4x1(spectrum)
		got := p.ask(Params{Sun: mgl64.Vec3{0, 1, 0}, Altitude: 1000}, toward(0, 0, altitude-1000))[0].Sunlight
		for channel := range 3 {
			near(t, fmt.Sprintf("channel %d at %g m", channel, altitude), float64(got[channel]), float64(want[channel]), 0.003)
		}
	}
}

func TestFourWavelengthsGiveTheColorOfAWholeSpectrum(t *testing.T) {
	// Skylight after five air masses.
	spectrum := func(nm float64) float64 { return math.Pow(550/nm, 4) * math.Exp(-0.5*math.Pow(550/nm, 4)) }
	var sum, white mgl64.Vec3
	for nm := 380.0; nm <= 780; nm++ {
		rgb := spectralColor(nm).Mul(blackBody(nm, solarTemperature))
		sum, white = sum.Add(rgb.Mul(spectrum(nm))), white.Add(rgb)
	}
	var samples mgl32.Vec4
	for i, nm := range wavelengths {
		samples[i] = float32(spectrum(nm))
	}
	got, sunlight := rgbFromSpectrum().Mul4x1(samples), rgbFromSpectrum().Mul4x1(mgl32.Vec4{1, 1, 1, 1})
	near(t, "the luminance of sunlight", luminance(sunlight), 1, 1e-5)
	for channel := range 3 {
		near(t, fmt.Sprint("channel ", channel), float64(got[channel]/sunlight[channel]), sum[channel]/white[channel], 0.02)
	}
}

func TestTheDiscCarriesTheSunsIlluminance(t *testing.T) {
	const n, span = 64, 2.5 * layout.SunRadius
	p, params := newProbe(t), sunAt(20, 1600)
	right := params.Sun.Cross(mgl64.Vec3{0, 1, 0}).Normalize()
	up := right.Cross(params.Sun)
	var questions []mgl32.Vec4
	for i := range n * n {
		x, y := (float64(i%n)+0.5)/n-0.5, (float64(i/n)+0.5)/n-0.5
		questions = append(questions, along(params.Sun.Add(right.Mul(x*span)).Add(up.Mul(y*span)).Normalize(), 0))
	}
	answers := p.ask(params, questions...)
	var lux float64
	for _, a := range answers {
		lux += luminance(a.Disc) * span * span / (n * n)
	}
	near(t, "the disc's integral", lux, luminance(answers[0].Sunlight), 0.01)

	set := p.ask(sunAt(0, 0), toward(sunAzimuth, 0.1, 0), toward(sunAzimuth, -0.15, 0))
	if luminance(set[0].Disc) == 0 || luminance(set[1].Disc) != 0 {
		t.Errorf("a sun on the horizon has %v above it and %v below", set[0].Disc, set[1].Disc)
	}
}

func TestTheEarthsShadowClimbsTheMountains(t *testing.T) {
	p := newProbe(t)
	// A sun 1.5° down sets at 2,200 m.
	got := p.ask(sunAt(-1.5, 1000), toward(0, 0, 0), toward(0, 0, 2500))
	if luminance(got[0].Sunlight) != 0 || luminance(got[1].Sunlight) == 0 {
		t.Errorf("the valley gets %v and the summit %v", got[0].Sunlight, got[1].Sunlight)
	}
	for _, elevation := range []float64{-3.2, -3.35, -30} {
		params := sunAt(elevation, 20e3)
		if lux := luminance(p.ask(params, toward(0, 0, 0))[0].Sunlight); params.Sunlit() != (lux > 0) {
			t.Errorf("at %g°, Sunlit is %t and the highest ground gets %g lux", elevation, params.Sunlit(), lux)
		}
	}
}

// The terrain ends somewhere, and the sky's plain goes on from there. The two
// come from separate tables, and must agree for that edge to vanish.
func TestHazeOverSnowMatchesThePlain(t *testing.T) {
	p := newProbe(t)
	for _, sun := range []float64{8, 40} {
		snow := 0.8 / math.Pi * luminance(p.illuminance(sunAt(sun, 0)))
		for _, c := range []struct{ altitude, distance float64 }{{100, 2e3}, {2500, 10e3}, {2500, 100e3}, {20e3, 25e3}, {20e3, 150e3}} {
			const radius = layout.SkyPlanetRadius
			r := radius + c.altitude
			dip := mgl64.RadToDeg(math.Asin((radius*radius - r*r - c.distance*c.distance) / (2 * r * c.distance)))
			a := p.ask(sunAt(sun, c.altitude), toward(sunAzimuth+90, dip, c.distance))[0]
			hazy := luminance(a.Black) + luminance(a.White.Sub(a.Black))/surface*snow
			near(t, fmt.Sprintf("sun %g°, %v: hazy snow over plain", sun, c), hazy/luminance(a.Sky), 1, 0.04)
		}
	}
}

func TestHazeGrowsSmoothlyTowardsTheHorizonsColor(t *testing.T) {
	p := newProbe(t)
	questions := []mgl32.Vec4{toward(0, 0.5, 0)}
	for metres := 10.0; metres < 200e3; metres *= 1.1 {
		questions = append(questions, toward(0, 0.5, metres))
	}
	answers := p.ask(sunAt(30, 0), questions...)
	if a := answers[0]; a.Black != (mgl32.Vec4{}) || a.White != (mgl32.Vec4{surface, surface, surface}) {
		t.Errorf("at no distance, black is %v and white %v", a.Black, a.White)
	}
	for i := 2; i < len(answers); i++ {
		if growth := luminance(answers[i].Black) / luminance(answers[i-1].Black); growth < 1 || growth > 1.11 {
			t.Errorf("haze grows %g times in the tenth more of the way to %g m", growth, questions[i].W())
		}
	}
	last := answers[len(answers)-1]
	within(t, "far haze over the sky behind it", luminance(last.Black)/luminance(last.Sky), 0.9, 1.01)
}

func everywhere() []mgl32.Vec4 {
	var questions []mgl32.Vec4
	for elevation := -90.0; elevation <= 90; elevation += 2.5 {
		for azimuth := 0.0; azimuth < 360; azimuth += 40 {
			questions = append(questions, toward(azimuth, elevation, 150e3))
		}
	}
	return append(questions, mgl32.Vec4{0, 1, 0, 1e7}, mgl32.Vec4{0, -1, 0, 0})
}

func TestTheSkyIsFiniteAndNeverBlack(t *testing.T) {
	p := newProbe(t)
	for _, altitude := range []float64{-400, 20e3, 1e6} {
		for _, elevation := range []float64{90, 0, -7, -90} {
			for i, a := range p.ask(sunAt(elevation, altitude), everywhere()...) {
				all := slices.Concat(a.Sky[:], a.Disc[:], a.Sunlight[:], a.Black[:], a.White[:])
				if luminance(a.Sky) < 1e-4 || slices.ContainsFunc(all, func(v float32) bool { return !(v >= 0 && v < 1e10) }) {
					t.Fatalf("sun %g°, altitude %g, along %v: %v", elevation, altitude, everywhere()[i], a)
				}
			}
		}
	}
}

func TestSkiesWithoutAir(t *testing.T) {
	p := newProbe(t)
	p.ask(sunAt(30, 0), toward(0, 0, 0)) // leaves tables behind, which must not show
	for model, sky := range map[Model]float32{Uniform: 250, None: 0} {
		params := Params{Model: model, Sun: direction(0, 30), Luminance: 250}
		want := answer{Sky: mgl32.Vec4{sky, sky, sky}, White: mgl32.Vec4{surface, surface, surface}}
		for _, got := range p.ask(params, everywhere()...) {
			if got != want || params.Sunlit() {
				t.Fatalf("model %d: got %v, want %v and no sun", model, got, want)
			}
		}
	}
}

func TestUpdateDoesNotDependOnEarlierCalls(t *testing.T) {
	params := sunAt(5, 2001)
	want := newProbe(t).ask(params, everywhere()...)
	p := newProbe(t)
	turned := Params{Sun: direction(10, 5), Altitude: 2000}
	for _, before := range []Params{sunAt(-5, 2001), sunAt(5, 2100), sunAt(5, 2002), turned, {Model: None}} {
		p.ask(before, toward(0, 0, 0))
		if !slices.Equal(p.ask(params, everywhere()...), want) {
			t.Errorf("the sky differs after %+v", before)
		}
	}
}

func TestOutOfMemoryLeavesNothingBehind(t *testing.T) {
	d := gputest.Device(t)
	d.FailAllocations(func(_, name string) bool { return name == "haze" })
	if _, err := New(d); !errors.Is(err, gpu.ErrOutOfMemory) {
		t.Fatalf("got %v", err)
	}
	gputest.Run(t, d, func(*gpu.Frame) {})
	if left := d.Memory().Owners["sky"].Bytes; left != 0 {
		t.Errorf("%d bytes are left", left)
	}
}

// BenchmarkNewViewpoint times a frame on which the camera has climbed.
func BenchmarkNewViewpoint(b *testing.B) {
	p := newProbe(b)
	update := func(altitude float64) {
		gputest.Run(b, p.device, func(f *gpu.Frame) { p.sky.Update(f, sunAt(10, altitude)) })
	}
	update(0)
	var ms float64
	p.device.OnFinished(func(_ gpu.Ticket, t *gpu.Timings) { ms += t.Total })
	for i := 0; b.Loop(); i++ {
		update(float64(1000 + 100*(i%2)))
	}
	b.ReportMetric(ms/float64(b.N), "gpu-ms/op")
}
