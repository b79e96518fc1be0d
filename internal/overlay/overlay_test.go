package overlay

import (
	"errors"
	"image"
	"slices"
	"testing"

	"github.com/firn/firn/internal/gpu"
	"github.com/firn/firn/internal/gpu/gputest"
)

func TestPageLayout(t *testing.T) {
	for _, c := range []struct {
		name  string
		lines []string
		room  image.Point
		want  []string
	}{
		{"pads to the longest line", []string{"a", "", "abc"}, image.Pt(9, 9), []string{"a  ", "   ", "abc"}},
		{"wraps at a space", []string{"one two three"}, image.Pt(7, 9), []string{"one two", "three  "}},
		{"cuts a long word", []string{"abcdefg"}, image.Pt(3, 9), []string{"abc", "def", "g  "}},
		{"drops rows past the room", []string{"a", "b", "long"}, image.Pt(9, 2), []string{"a", "b"}},
		{"keeps Latin-1 only", []string{"9°\t雪\x00\xff"}, image.Pt(9, 9), []string{"9\xb0 ???"}},
		{"has no room", []string{"a"}, image.Pt(-1, 3), nil},
	} {
		var p page
		p.set(c.lines, c.room)
		var got []string
		for row := range slices.Chunk(p.cells, max(p.size.X, 1)) {
			got = append(got, string(row))
		}
		if !slices.Equal(got, c.want) || p.size.Y != len(c.want) {
			t.Errorf("%s: got %q on %v, want %q", c.name, got, p.size, c.want)
		}
	}
}

func newOverlay(t *testing.T) *Overlay {
	o, err := New(gputest.Device(t))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(o.Close)
	return o
}

// draw returns lines drawn over transparent black.
func draw(t *testing.T, o *Overlay, size image.Point, lines ...string) *image.RGBA {
	s := o.device.Scope("test")
	defer s.Free()
	out, pixels := s.Image("out", size.X, size.Y, gpu.RGBA8), s.Readback("pixels", 4*size.X*size.Y)
	gputest.Run(t, o.device, func(f *gpu.Frame) {
		o.Draw(f, out, lines)
		f.CopyImage(pixels, 0, out)
	})
	return &image.RGBA{Pix: slices.Clone(pixels.Bytes()), Stride: 4 * size.X, Rect: image.Rectangle{Max: size}}
}

func TestEachPixelShowsItsGlyph(t *testing.T) {
	o := newOverlay(t)
	lines := []string{"Firn 9°", "g_j|@é%"}
	var cells []image.Point
	for _, size := range []image.Point{{161, 91}, {200, 1080}} {
		got := draw(t, o, size, lines...)
		a, _ := newAtlas(fontPixels(size.Y))
		cells = append(cells, a.cell)
		inked := 0
		for row, line := range lines {
			for column, r := range []rune(line) {
				for i, coverage := range a.coverage[int(r)*a.cell.X*a.cell.Y:][:a.cell.X*a.cell.Y] {
					x, y := (2+column)*a.cell.X+i%a.cell.X, 2*a.cell.X+row*a.cell.Y+i/a.cell.X
					const panelBlue = 18
					want := panelBlue + int(coverage)*(255-panelBlue)/255
					if blue := int(got.RGBAAt(x, y).B); blue < want-2 || blue > want+2 {
						t.Fatalf("%v: %q has blue %d at %d,%d, want %d", size, r, blue, x, y, want)
					}
					inked += int(coverage) / 128
				}
			}
		}
		if inked < 100 {
			t.Errorf("%v: only %d pixels have ink", size, inked)
		}
		if got.RGBAAt(0, 0).A != 0 || got.RGBAAt(12*a.cell.X, 2*a.cell.X).A != 0 {
			t.Errorf("%v: pixels outside the panel were written", size)
		}
	}
	if cells[1].Y < cells[0].Y*3/2 {
		t.Errorf("cells are %v: they should grow with the picture", cells)
	}
}

func TestAPictureWithNoRoomIsLeftAlone(t *testing.T) {
	if got := draw(t, newOverlay(t), image.Pt(1, 1), "text"); got.Pix[3] != 0 {
		t.Errorf("the pixel became %v", got.Pix)
	}
}

func TestNoMemoryForTheFontFailsTheFrame(t *testing.T) {
	o := newOverlay(t)
	s := o.device.Scope("test")
	defer s.Free()
	out := s.Image("out", 160, 90, gpu.RGBA8)
	o.device.FailAllocations(func(_, name string) bool { return name == "atlas" })
	f, err := o.device.Begin()
	if err != nil {
		t.Fatal(err)
	}
	o.Draw(f, out, []string{"text"})
	if _, err := f.Submit(); !errors.Is(err, gpu.ErrOutOfMemory) {
		t.Errorf("got %v, want out of memory", err)
	}
}
