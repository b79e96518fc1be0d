package post

import (
	"bytes"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

func TestSnowIsWhiteByDayAndDimByNight(t *testing.T) {
	r := smallDarkroom(t)
	for _, c := range []struct {
		name      string
		luminance float32
		low, high float64
	}{
		{"noon", 25e3, 215, 240},
		{"low sun", 3000, 210, 240},
		{"dusk", 2, 110, 160},
		{"night", 0.002, 25, 60},
		{"below night", 0.0001, 0, 5},
	} {
		if code := meanCode(r.develop(even(grey(c.luminance)), auto))[1]; code < c.low || code > c.high {
			t.Errorf("%s: snow has code %.1f, want %g to %g", c.name, code, c.low, c.high)
		}
	}
}

func TestExposureFollowsTheLightWithoutSteps(t *testing.T) {
	r := smallDarkroom(t)
	const step = 1.0 / 40 // stops
	var before float64
	for i := range 20 {
		r.develop(even(grey(float32(1e4*math.Exp2(step*float64(i))))), auto)
		now := math.Log2(r.exposure())
		if fall := before - now; i > 0 && !(math.Abs(fall-step) <= step/5) {
			t.Errorf("%g stops more light lower the exposure by %g", step, fall)
		}
		before = now
	}
}

func TestTheMeterReadsTheSnow(t *testing.T) {
	r := smallDarkroom(t)
	snow := grey(8000)
	above := func(row int, color mgl32.Vec3) light {
		return func(_, y int) mgl32.Vec3 {
			if y < row {
				return color
			}
			return snow
		}
	}
	r.develop(even(snow), auto)
	want := r.exposure()
	for name, c := range map[string]light{
		"a black sky over nine tenths": above(36, grey(0)),
		"a dark forest over half":      above(20, grey(300)),
		"the sun": func(x, y int) mgl32.Vec3 {
			if x == 9 && y == 9 {
				return grey(1.6e9)
			}
			return snow
		},
	} {
		r.develop(c, auto)
		if stops := math.Log2(r.exposure() / want); !(math.Abs(stops) <= 0.1) {
			t.Errorf("%s moves the exposure by %.2f stops", name, stops)
		}
	}
	if r.develop(even(snow), auto, lamp{20, 10, 1, 1e5}); r.exposure() != want {
		t.Error("glare moves the exposure")
	}
}

func TestExposureIsTheMeanOfItsMemory(t *testing.T) {
	r := smallDarkroom(t)
	const memory = 4
	// Daylight, where the key is constant: four times the light is two stops.
	bright, dim := even(grey(32e3)), even(grey(8e3))
	r.develop(bright, Params{EV: 15}) // metered though not used
	r.develop(dark, auto)             // passed over
	r.develop(bright, Params{Auto: true, Memory: 3})
	start := r.exposure()
	r.develop(bright, auto)
	r.develop(bright, auto)
	for i, want := range []float64{0.5, 1, 1.5, 2, 2} {
		r.develop(dim, Params{Auto: true, Memory: memory})
		if got := math.Log2(r.exposure() / start); !(math.Abs(got-want) <= 0.01) {
			t.Errorf("%d frames after the light fell, the exposure is up %.3f stops, want %g", i+1, got, want)
		}
	}
}

func TestARestartGivesTheSameBytes(t *testing.T) {
	r := smallDarkroom(t)
	const last = 70 // so that the ring wraps round
	run := func(first, memory int) (pixels []byte, exposure float64) {
		r.post.Reset()
		for frame := first; frame <= last; frame++ {
			flicker := func(x, y int) mgl32.Vec3 { return grey(float32(1+x+y) * float32(1+frame*frame%37)) }
			pixels = r.develop(flicker, Params{Auto: true, Memory: memory}).Pix
		}
		return pixels, r.exposure()
	}
	want, wantExposure := run(0, 12)
	if got, exposure := run(last-11, 12); exposure != wantExposure || !bytes.Equal(got, want) {
		t.Errorf("a restart with a full memory has exposure %g, want %g and the same picture", exposure, wantExposure)
	}
	if _, exposure := run(last-10, 12); exposure == wantExposure {
		t.Error("a restart with a frame too few has the same exposure")
	}
}

func TestFixedExposureIsEVAtISO100(t *testing.T) {
	r := smallDarkroom(t)
	const middleGrey = 117.6 // the sRGB code of 0.18
	for _, ev := range []float64{-4, 0, 15} {
		if code := meanCode(r.develop(even(grey(float32(math.Exp2(ev)/8))), Params{EV: ev}))[1]; math.Abs(code-middleGrey) > 1.5 {
			t.Errorf("EV %g: the metered luminance has code %.1f, want %g", ev, code, middleGrey)
		}
	}
	for ev, want := range map[float64]float64{-1000: 255, 1000: 0} {
		if code := meanCode(r.develop(even(grey(100)), Params{EV: ev}))[1]; math.Round(code) != want {
			t.Errorf("EV %g: code %.1f, want %g", ev, code, want)
		}
	}
}
