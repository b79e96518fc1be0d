package flip

import (
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"github.com/firn/firn/internal/testfiles"
)

func load(t *testing.T, name string) *image.RGBA {
	t.Helper()
	file, err := os.Open(testfiles.Path(t, name))
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = file.Close() }()
	img, err := png.Decode(file)
	if err != nil {
		t.Fatal(err)
	}
	return img.(*image.RGBA)
}

func filled(width, height int, c color.RGBA) *image.RGBA {
	img := image.NewRGBA(image.Rect(0, 0, width, height))
	draw.Draw(img, img.Rect, image.NewUniform(c), image.Point{}, draw.Src)
	return img
}

func noise(width, height int, seed uint8) *image.RGBA {
	img := image.NewRGBA(image.Rect(0, 0, width, height))
	_, _ = rand.NewChaCha8([32]byte{seed}).Read(img.Pix)
	return img
}

func TestPublishedPair(t *testing.T) {
	got := Mean(load(t, "flip/tree-ref.png"), load(t, "flip/tree-test.png"))
	t.Logf("mean FLIP %.6f", got)
	if !(math.Abs(got-0.1333) <= 0.0002) {
		t.Errorf("mean FLIP is %.5f, want 0.1333", got)
	}
}

// Flat pictures have no features and are unchanged by blurring, which leaves
// the colour mapping alone.
func TestFlatColours(t *testing.T) {
	for _, c := range []struct {
		name string
		a, b color.RGBA
		want float64
	}{
		{"equal", color.RGBA{9, 99, 199, 255}, color.RGBA{9, 99, 199, 255}, 0},
		{"green and blue are furthest apart", color.RGBA{0, 255, 0, 255}, color.RGBA{0, 0, 255, 255}, 1},
		// 100 apart in lightness: 0.95 + 0.05·(100^0.7/41.276 - 0.4)/0.6.
		{"black and white", color.RGBA{0, 0, 0, 255}, color.RGBA{255, 255, 255, 255}, 0.96738},
	} {
		for _, side := range []int{1, 30} {
			if got := Mean(filled(side, side, c.a), filled(side, side, c.b)); !(math.Abs(got-c.want) < 1e-4) {
				t.Errorf("%s, %d pixels wide: got %.5f, want %.5f", c.name, side, got, c.want)
			}
		}
	}
}

func TestSymmetricAndBounded(t *testing.T) {
	a, b := See(noise(37, 5, 1)), See(noise(37, 5, 2))
	errs := Errors(a, b)
	if !slices.Equal(errs, Errors(b, a)) {
		t.Error("swapping the pictures changed the errors")
	}
	if lo, hi := slices.Min(errs), slices.Max(errs); !(lo > 0 && hi <= 1) {
		t.Errorf("errors run from %g to %g, want them inside (0, 1]", lo, hi)
	}
}

func TestAPointSpreadsAlikeInAllDirections(t *testing.T) {
	const side, middle = 41, 20
	a, b := filled(side, side, color.RGBA{90, 90, 90, 255}), filled(side, side, color.RGBA{90, 90, 90, 255})
	b.SetRGBA(middle, middle, color.RGBA{255, 200, 0, 255})
	errs := Errors(See(a), See(b))
	at := func(dx, dy int) float64 { return float64(errs[(middle+dy)*side+middle+dx]) }
	for _, got := range []float64{at(-2, 0), at(0, 2), at(0, -2)} {
		if want := at(2, 0); want == 0 || !(math.Abs(got-want) <= 1e-4) {
			t.Errorf("two pixels from the point: %g one way, %g another", want, got)
		}
	}
	if got := at(maxRadius+1, 0); got != 0 {
		t.Errorf("the error beyond the filters' reach is %g", got)
	}
}

func BenchmarkMean1080p(b *testing.B) {
	x, y := noise(1920, 1080, 1), noise(1920, 1080, 2)
	for b.Loop() {
		Mean(x, y)
	}
}
