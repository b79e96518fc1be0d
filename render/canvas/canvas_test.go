package canvas

import (
	"image/color"
	"math"
	"slices"
	"testing"
)

var font13, ink = Font{Size: 13}, color.NRGBA{A: 255}

func TestBoxesLieOnWholePixels(t *testing.T) {
	var c Canvas
	c.Reset(1.5)
	c.Box(Rect{1, 2.1, 10, 0.1}, 4, ink)
	if m := c.Marks()[0]; m.From != (Point{2, 3}) || m.To != (Point{17, 4}) || m.Radius != 0.5 {
		t.Errorf("got %+v", m)
	}
}

// A letter that was stretched would have the same share of grey at any scale.
func TestLettersAreRasterizedAtTheirScale(t *testing.T) {
	var c Canvas
	var widths, areas, greys []float64
	for _, scale := range []float64{1, 3} {
		c.Reset(scale)
		c.Text(Point{}, "Hoar frost", font13, ink)
		area, grey := 0.0, 0.0
		for _, m := range c.Marks() {
			if m.From.X != math.Floor(m.From.X) || m.To.Y-m.From.Y != float64(m.Mask.Rect.Dy()) {
				t.Fatalf("a letter is off the pixels: %+v", m)
			}
			for _, coverage := range m.Mask.Pix {
				area, grey = area+float64(coverage), grey+float64(min(coverage, 255-coverage))
			}
		}
		widths, areas, greys = append(widths, c.Width("Hoar frost", font13)), append(areas, area), append(greys, grey/area)
	}
	if math.Abs(widths[1]/widths[0]-1) > 0.01 || math.Abs(areas[1]/areas[0]-9) > 0.3 || greys[1] > greys[0]/2 {
		t.Errorf("widths %v, areas %v, grey shares %v", widths, areas, greys)
	}
}

func TestWhatTheFontLacksIsAQuestionMark(t *testing.T) {
	var c Canvas
	c.Reset(1)
	if got, want := c.Width("9°\t雪\x00\xff", font13), c.Width("9° ??�", font13); got != want || want == 0 {
		t.Errorf("%g points wide, want %g", got, want)
	}
}

func TestWrap(t *testing.T) {
	var c Canvas
	c.Reset(2)
	for _, test := range []struct {
		text, room string
		want       []string
	}{
		{"11 22 33", "11 22 3", []string{"11 22", "33"}},
		{"1234567", "123.", []string{"123", "456", "7"}},
		{"1\n\n2 3", "12345", []string{"1", "", "2 3"}},
		{"é2", "", []string{"é", "2"}},
	} {
		var got []string
		for text := test.text; text != ""; {
			line, rest := c.Wrap(text, font13, c.Width(test.room, font13))
			got, text = append(got, line), rest
		}
		if !slices.Equal(got, test.want) {
			t.Errorf("%q: got %q, want %q", test.text, got, test.want)
		}
	}
}
