package post

import (
	"bytes"
	"errors"
	"image"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/firn/firn/internal/gpu"
	"github.com/firn/firn/internal/gpu/gputest"
)

// unexposed makes the tone map's input the radiance itself.
var unexposed = Params{EV: math.Log2(0.18 * 8)}

func (r *darkroom) toneMap(color mgl32.Vec3) [3]float64 {
	return meanCode(r.develop(even(color), unexposed))
}

func TestEveryColorRisesFromBlackToWhite(t *testing.T) {
	r := smallDarkroom(t)
	for _, color := range []mgl32.Vec3{{1, 1, 1}, {1, 0.45, 0.12}, {1, 0, 0}, {0.1, 0.3, 1}} {
		var before [3]float64
		for stops := -14.0; stops <= 12; stops++ {
			now := r.toneMap(color.Mul(float32(math.Exp2(stops))))
			for channel := range now {
				if now[channel] < before[channel] {
					t.Errorf("%v darkens from %v to %v at %g stops", color, before, now, stops)
				}
			}
			before = now
		}
		if min(before[0], before[1], before[2]) < 254.9 {
			t.Errorf("%v ends at %v, not white", color, before)
		}
	}
}

func TestBrightSnowKeepsItsRelief(t *testing.T) {
	r := smallDarkroom(t)
	// Snow as the meter exposes it, and a sunlit face a stop above that.
	for exposed, want := range map[float32]float64{1.15: 3, 2.3: 0.7} {
		if step := r.toneMap(grey(exposed * 1.1))[1] - r.toneMap(grey(exposed))[1]; step < want {
			t.Errorf("at %g, a tenth more light is %.2f codes, want %g or more", exposed, step, want)
		}
	}
}

func TestLamplightStaysWarm(t *testing.T) {
	r := smallDarkroom(t)
	hue := func(c [3]float64) float64 { return 60 * (c[1] - c[2]) / (c[0] - c[2]) }
	lamp := mgl32.Vec3{1, 0.45, 0.12}
	dim, bright := r.toneMap(lamp.Mul(0.3)), r.toneMap(lamp.Mul(4))
	if shift := hue(bright) - hue(dim); shift < 0 || shift > 15 || bright[0]-bright[2] < 40 {
		t.Errorf("lamplight goes from %v to %v, which is %.1f° towards yellow", dim, bright, shift)
	}
}

func TestDitherShowsWhatLiesBetweenTwoCodes(t *testing.T) {
	r := smallDarkroom(t)
	before := r.toneMap(grey(0.1))[1]
	for i := 1; i <= 8; i++ {
		// Each step is about a fifth of a code.
		now := r.toneMap(grey(0.1 + 0.0004*float32(i)))[1]
		if step := now - before; step < 0.1 || step > 0.3 {
			t.Errorf("step %d is %.3f codes", i, step)
		}
		before = now
	}
	if black := r.toneMap(grey(0)); black != [3]float64{} {
		t.Errorf("black is %v", black)
	}
}

func spot(at image.Point, inside, outside mgl32.Vec3) light {
	return func(x, y int) mgl32.Vec3 {
		if image.Pt(x, y) == at {
			return inside
		}
		return outside
	}
}

var awkwardSizes = [][2]image.Point{
	{{1, 1}, {1, 1}}, {{2, 37}, {1, 19}}, {{321, 181}, {81, 46}}, {{321, 181}, {161, 91}}, {{161, 91}, {121, 69}},
}

func TestBloomMovesLightAndMakesNone(t *testing.T) {
	for _, sizes := range awkwardSizes {
		size, grid := sizes[0], sizes[1]
		r := newDarkroom(t, size, grid)
		for _, at := range []image.Point{{}, size.Div(3), size.Div(2), size.Sub(image.Pt(1, 1))} {
			r.develop(spot(at, grey(float32(size.X*size.Y)), grey(0)), unexposed)
			if got := r.scattered(); !(math.Abs(got-1) <= 0.02) {
				t.Errorf("%v: the bloom has %.4f of the light at %v", sizes, got, at)
			}
		}
		r.develop(dark, unexposed, lamp{float64(grid.X) / 3, float64(grid.Y) / 3, 1, float64(grid.X * grid.Y)})
		if got := r.scattered(); !(math.Abs(got-1) <= 0.02) {
			t.Errorf("%v: the bloom has %.4f of the glare", sizes, got)
		}
		picture := r.develop(even(grey(0.18)), unexposed)
		for i, code := range picture.Pix {
			if i%4 < 3 && code != 116 && code != 117 || i%4 == 3 && code != 255 {
				t.Fatalf("%v: byte %d of an even middle grey is %d", sizes, i, code)
			}
		}
	}
}

func TestBloomIsCentredAndFades(t *testing.T) {
	r := newDarkroom(t, image.Pt(161, 91), image.Pt(81, 46))
	picture := r.develop(spot(image.Pt(80, 45), grey(3000), grey(0)), unexposed)
	before := 256
	for _, distance := range []int{4, 8, 16, 32} {
		left, right := int(picture.RGBAAt(80-distance, 45).G), int(picture.RGBAAt(80+distance, 45).G)
		if left == 0 || left >= before || max(left-right, right-left) > 1 {
			t.Errorf("%d pixels from a lamp the codes are %d and %d, after %d nearer by", distance, left, right, before)
		}
		before = left
	}
}

func TestALampIsRoundWhereverItFallsOnTheGrid(t *testing.T) {
	r := newDarkroom(t, image.Pt(80, 40), image.Pt(20, 10))
	// The centres of four pixels that share a work pixel.
	for x := 40; x < 44; x++ {
		picture := r.develop(dark, unexposed, lamp{(float64(x) + 0.5) / 4, 20.5 / 4, 0.8, 3})
		code := func(dx, dy int) int { return int(picture.RGBAAt(x+dx, 20+dy).G) }
		ring := []int{code(5, 0), code(-5, 0), code(0, 5), code(3, 4), code(-4, 3), code(-3, -4)}
		if low, high := slices.Min(ring), slices.Max(ring); low < 20 || high-low > 3 || code(0, 0) < 230 || code(0, 0) <= max(code(1, 0), code(-1, 0)) {
			t.Errorf("a lamp at column %d has code %d, and %v five pixels away", x, code(0, 0), ring)
		}
	}
}

func TestBadRadianceStaysInItsPixel(t *testing.T) {
	r := smallDarkroom(t)
	at, snow := image.Pt(7, 5), grey(5000)
	params := Params{Auto: true, Memory: 8}
	want := r.develop(spot(at, grey(0), snow), params)
	for _, bad := range []float64{math.NaN(), -math.NaN(), math.Inf(-1), -1e9} {
		r.post.Reset()
		got := r.develop(spot(at, grey(float32(bad)), snow), params)
		if !bytes.Equal(got.Pix, want.Pix) {
			t.Errorf("%g does not count as black", bad)
		}
	}
	if got := r.develop(spot(at, grey(float32(math.Inf(1))), snow), params).RGBAAt(at.X, at.Y); got.G != 255 {
		t.Errorf("infinity is %v", got)
	}
	if got := r.develop(spot(at, grey(0), snow), params); math.Abs(meanCode(got)[1]-meanCode(want)[1]) > 0.1 {
		t.Errorf("the frame after infinity has code %v, want %v", meanCode(got), meanCode(want))
	}
}

func TestNewReportsWhatItCannotMake(t *testing.T) {
	d := gputest.Device(t)
	if _, err := New(d, image.Pt(8, 8), image.Pt(0, 4)); err == nil {
		t.Error("accepted an empty grid")
	}
	d.FailAllocations(func(_, name string) bool { return name == "bloom 1" })
	if _, err := New(d, image.Pt(160, 90), image.Pt(80, 45)); !errors.Is(err, gpu.ErrOutOfMemory) {
		t.Errorf("got %v", err)
	}
}

func BenchmarkDevelop1080p(b *testing.B) {
	r := newDarkroom(b, image.Pt(1920, 1080), image.Pt(960, 540))
	r.develop(func(x, y int) mgl32.Vec3 { return grey(float32(x + y)) }, auto)
	gputest.Run(b, r.device, func(f *gpu.Frame) { f.Fill(r.glare, 0) })
	var ms float64
	r.device.OnFinished(func(_ gpu.Ticket, t *gpu.Timings) { ms += t.Total })
	for b.Loop() {
		gputest.Run(b, r.device, func(f *gpu.Frame) {
			r.post.Meter(f, r.radiance, auto)
			r.post.Develop(f, r.radiance, r.glare, r.out)
		})
	}
	b.ReportMetric(ms/float64(b.N), "gpu-ms/op")
}
