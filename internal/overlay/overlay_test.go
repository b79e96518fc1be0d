package overlay

import (
	"errors"
	"image"
	"image/color"
	"image/draw"
	"math"
	"slices"
	"testing"

	"github.com/firn/firn/internal/gpu"
	"github.com/firn/firn/internal/gpu/gputest"
	"github.com/firn/firn/render/canvas"
)

var red, blue, white = color.NRGBA{255, 0, 0, 255}, color.NRGBA{0, 0, 255, 255}, color.NRGBA{255, 255, 255, 255}

func newOverlay(t *testing.T) *Overlay {
	o, err := New(gputest.Device(t))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(o.Close)
	return o
}

// drawn returns a canvas over transparent black.
func drawn(t *testing.T, o *Overlay, size image.Point, c *canvas.Canvas) *image.RGBA {
	s := o.device.Scope("test")
	defer s.Free()
	out, pixels := s.Image("out", size.X, size.Y, gpu.RGBA8), s.Readback("pixels", 4*size.X*size.Y)
	gputest.Run(t, o.device, func(f *gpu.Frame) {
		f.Clear(out)
		o.Draw(f, out, c.Marks())
		f.CopyImage(pixels, 0, out)
	})
	return &image.RGBA{Pix: slices.Clone(pixels.Bytes()), Stride: 4 * size.X, Rect: image.Rectangle{Max: size}}
}

func TestLettersAndBoxesMatchTheStandardLibrary(t *testing.T) {
	o, size := newOverlay(t), image.Pt(401, 203)
	var c canvas.Canvas
	for _, scale := range []float64{1, 1.5, 2} {
		c.Reset(scale)
		c.Box(canvas.Rect{X: -30, Y: 5.3, W: 900, H: 900}, 0, color.NRGBA{20, 90, 160, 200})
		c.Text(canvas.Point{X: -3, Y: 20}, "Firn 9° gjé Снег", canvas.Font{Size: 13}, white)
		c.Box(canvas.Rect{X: 20.2, Y: 0, W: 31, H: 17}, 0, color.NRGBA{255, 0, 0, 128})
		got, want := drawn(t, o, size, &c), image.NewRGBA(image.Rectangle{Max: size})
		for _, m := range c.Marks() {
			area := image.Rect(int(m.From.X), int(m.From.Y), int(m.To.X), int(m.To.Y))
			if m.Mask == nil {
				draw.Draw(want, area, image.NewUniform(m.Left), image.Point{}, draw.Over)
			} else {
				draw.DrawMask(want, area, image.NewUniform(m.Left), image.Point{}, m.Mask, m.Mask.Rect.Min, draw.Over)
			}
		}
		for i := range got.Pix {
			if apart := int(got.Pix[i]) - int(want.Pix[i]); i%4 != 3 && max(apart, -apart) > 2 {
				t.Fatalf("scale %g: pixel %d,%d has %d, want %d", scale, i/4%size.X, i/4/size.X, got.Pix[i], want.Pix[i])
			}
		}
	}
}

func TestShapesCoverTheirArea(t *testing.T) {
	o := newOverlay(t)
	var c canvas.Canvas
	box := canvas.Rect{X: 10, Y: 10, W: 20, H: 20}
	for name, shape := range map[string]struct {
		draw func()
		area float64 // in square points
	}{
		"disc":     {func() { c.Disc(box.Centre(), 8, red) }, 64 * math.Pi},
		"line":     {func() { c.Line(canvas.Point{X: 35, Y: 5}, canvas.Point{X: 11, Y: 37}, 2, red) }, 80 + math.Pi},
		"rounded":  {func() { c.Box(box, 5, red) }, 400 - 25*(4-math.Pi)},
		"gradient": {func() { c.Gradient(box, 0, red, blue) }, 200},
		"shadow":   {func() { c.Shadow(box, 10, 4, red) }, math.Pi * (100 + 16.0/5)},
	} {
		c.Reset(2)
		shape.draw()
		got, area := drawn(t, o, image.Pt(160, 90), &c), 0.0
		for pixel := range slices.Chunk(got.Pix, 4) {
			area += float64(pixel[0]) / 255 / 4
		}
		if math.Abs(area/shape.area-1) > 0.01 || got.RGBAAt(100, 40).A != 0 {
			t.Errorf("%s covers %g, want %g; a far tile has %v", name, area, shape.area, got.RGBAAt(100, 40))
		}
	}
}

func TestTheAtlasIsCappedAndStaysRight(t *testing.T) {
	o := newOverlay(t)
	var c canvas.Canvas
	text := func(scale float64) []byte {
		c.Reset(scale)
		c.Text(canvas.Point{Y: 10}, "Whiteout", canvas.Font{Size: 13}, white)
		return drawn(t, o, image.Pt(64, 16), &c).Pix
	}
	first := text(1)
	for scale := 30.0; scale < 36; scale++ {
		text(scale)
	}
	if !slices.Equal(text(1), first) || len(o.atlas.coverage) > 2*atlasBytes {
		t.Errorf("the text changed, or the atlas grew to %d bytes", len(o.atlas.coverage))
	}
}

func TestNoMemoryForTheLettersFailsTheFrame(t *testing.T) {
	o := newOverlay(t)
	s := o.device.Scope("test")
	defer s.Free()
	out := s.Image("out", 160, 90, gpu.RGBA8)
	o.device.FailAllocations(func(_, name string) bool { return name == "atlas" })
	f, err := o.device.Begin()
	if err != nil {
		t.Fatal(err)
	}
	o.Draw(f, out, []canvas.Mark{{To: canvas.Point{X: 9, Y: 9}}})
	if _, err := f.Submit(); !errors.Is(err, gpu.ErrOutOfMemory) {
		t.Errorf("got %v, want out of memory", err)
	}
}
