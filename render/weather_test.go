package render_test

import (
	"bytes"
	"fmt"
	"image"
	"math"
	"slices"
	"testing"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/render"
)

// The camera looks at a black sky, with a lamp behind it. A black wall just
// before it fills the left half of the picture.
const flurryScene = `
terrain = { size = 20 }
snow = { fall = %g }
sky = { model = "none" }
render = { exposure = 5 }
camera = { position = [0, 300, 0], look_at = [0, 300, -100] }
lamp = [{ position = [3, 298, 3], candela = %g }]
body = [{ position = [-0.5, 300, -0.12], size = [1, 2, 0.02], color = [0, 0, 0] }]
`

// litPixels counts those that stand out of the bloom, in columns from first up to end.
func litPixels(picture *image.RGBA, first, end int) (n int) {
	for y := range picture.Rect.Dy() {
		for x := first; x < end; x++ {
			if picture.RGBAAt(x, y).G > 24 {
				n++
			}
		}
	}
	return n
}

func TestFlakes(t *testing.T) {
	r := newRig(t, fmt.Sprintf(flurryScene, 0.0, 1000.0))
	take := func(fall, candela float64) (*image.RGBA, []float32) {
		r.show(fmt.Sprintf(flurryScene, fall, candela))
		p := r.capture(r.frame(0), render.Request{Views: []scene.View{scene.ViewFinal}, AOVs: []render.AOV{render.AOVRadiance}})
		return p.Views[0], p.AOVs[0].Data
	}
	ran := func() bool {
		must(t, r.Finish())
		return slices.ContainsFunc(r.stats[len(r.stats)-1].Passes, func(p render.PassTime) bool { return p.Name == "flakes" && p.Ms > 0 })
	}

	calm, bare := take(0, 1000)
	if n := litPixels(calm, 0, 160); n != 0 || ran() {
		t.Errorf("with no fall, %d pixels are lit, and the pass ran: %t", n, ran())
	}
	heavy, radiance := take(0.02, 1000)
	if !slices.Equal(radiance, bare) || !ran() {
		t.Errorf("the radiance AOV must not change; the pass ran: %t", ran())
	}
	open, walled := litPixels(heavy, 80, 160), litPixels(heavy, 0, 76)
	if open < 100 || walled != 0 {
		t.Errorf("flakes light %d pixels in the open, and %d behind the wall", open, walled)
	}
	// A sixteenth of the fall has an eighth of the flakes.
	light, _ := take(0.02/16, 1000)
	if ratio := float64(open) / float64(litPixels(light, 80, 160)); ratio < 4 || ratio > 16 {
		t.Errorf("16 times the fall lights %.1f times the pixels, want about 8", ratio)
	}
	if unlit, _ := take(0.02, 0.001); litPixels(unlit, 0, 160) != 0 {
		t.Error("flakes shine with no light on them")
	}

	take(0.02, 1000)
	if bytes.Equal(r.view(r.frame(30), scene.ViewFinal).Pix, heavy.Pix) {
		t.Error("the flakes stand still")
	}
	if !bytes.Equal(r.view(r.frame(0), scene.ViewFinal).Pix, heavy.Pix) {
		t.Error("the flakes of a moment depend on the frames before it")
	}
}

func TestStarsHoldStillUnderJitter(t *testing.T) {
	r := newRig(t, `
terrain = { size = 20 }
sky = { sun = [0, -40], moon = "none" }
render = { fov = 20 }
camera = { position = [0, 2, 0], look_at = [0, 200, -100] }
`)
	first, second := r.aov(r.frame(0), render.AOVRadiance).Data, r.aov(r.frame(1), render.AOVRadiance).Data
	if brightest, faintest := slices.Max(first), slices.Min(first); !(brightest > 10*faintest) {
		t.Fatalf("the sky runs only from %g to %g cd/m²", faintest, brightest)
	}
	for i := range first {
		if !(math.Abs(float64(second[i]/first[i]-1)) <= 0.005) {
			t.Fatalf("value %d goes from %g to %g", i, first[i], second[i])
		}
	}
}
