package measure

import (
	"encoding/json"
	"fmt"
	"math"

	"github.com/firn/firn/internal/measure/flip"
)

// Metrics says how two pictures differ over some of their pixels.
type Metrics struct {
	Changed float64  `json:"changed"` // share of the pixels with any 8-bit difference
	PSNR    Decibels `json:"psnr"`
	MSE     float64  `json:"mse"` // over the sRGB codes of all three channels, scaled to 0..1
	FLIP    float64  `json:"flip"`
	Pixels  int64    `json:"pixels"`
}

// Decibels is a PSNR. Equal pictures have an infinite one, which JSON gets as null.
type Decibels float64

// MarshalJSON writes a number, or null for infinity.
func (d Decibels) MarshalJSON() ([]byte, error) {
	if math.IsInf(float64(d), 0) {
		return []byte("null"), nil
	}
	return json.Marshal(float64(d))
}

// String gives two decimals, or "inf".
func (d Decibels) String() string {
	if math.IsInf(float64(d), 0) {
		return "inf"
	}
	return fmt.Sprintf("%.2f", float64(d))
}

// tally holds sums over pixels, so that tallies of several frames add up.
type tally struct {
	pixels, changed int64
	squared         int64 // codes²
	flip            float64
}

func (t *tally) add(u tally) {
	t.pixels += u.pixels
	t.changed += u.changed
	t.squared += u.squared
	t.flip += u.flip
}

// metrics is nil for a tally of no pixels.
func (t tally) metrics() *Metrics {
	if t.pixels == 0 {
		return nil
	}
	n := float64(t.pixels)
	mse := float64(t.squared) / (3 * 255 * 255 * n)
	return &Metrics{
		Changed: float64(t.changed) / n,
		PSNR:    Decibels(10 * math.Log10(1/mse)),
		MSE:     mse,
		FLIP:    t.flip / n,
		Pixels:  t.pixels,
	}
}

// difference is two pictures of one size with the FLIP of each pixel. FLIP
// looks at neighbours, so a mask chooses among errors and hides no pixel from it.
type difference struct {
	a, b *picture
	flip []float32
}

func subtract(a, b *picture) difference {
	return difference{a, b, flip.Errors(a.seen(), b.seen())}
}

func (d difference) tally(m mask) tally {
	var t tally
	for i, e := range d.flip {
		if !m.has(i) {
			continue
		}
		p, q := d.a.at(i), d.b.at(i)
		r, g, b := int64(p.R)-int64(q.R), int64(p.G)-int64(q.G), int64(p.B)-int64(q.B)
		t.pixels++
		t.squared += r*r + g*g + b*b
		t.flip += float64(e)
		if p != q {
			t.changed++
		}
	}
	return t
}
