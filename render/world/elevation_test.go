package world

import (
	"fmt"
	"math"
	"testing"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/testfiles"
)

// highSite is a small site at 2,000 m, as a function of metres from its centre.
func highSite(x, z float64) float64 { return 2000 + x/8 + 6*math.Sin(z/25) }

// highSiteFile has 61 × 37 cells of 5 × 3 m, which are dx by dy in the file's own units, and heights in a unit.
func highSiteFile(dx, dy, north, unit float64, keys ...uint16) testfiles.TIFF {
	return testfiles.TIFF{
		Width: 61, Height: 37, Value: func(column, row int) float64 { return highSite(5*float64(column-30), 3*float64(row-18)) / unit },
		Shorts:  map[uint16][]uint16{34735: append([]uint16{1, 1, 1, uint16(len(keys) / 4)}, keys...)},
		Doubles: map[uint16][]float64{33550: {dx, dy, 0}, 33922: {30.5, 18.5, 0, 10, north, 0}},
	}
}

// Each file must give the site itself: its true size, no pit, spike, wall or pedestal, and a camera over real ground.
func TestBareElevationFiles(t *testing.T) {
	const foot, east, north = 0.3048, 55800.0, 111412.3 // the last two are a degree at 60° north
	files := map[string]testfiles.TIFF{
		"degrees":            highSiteFile(5/east, 3/north, 60, 1, 1024, 0, 1, 2),
		"undeclared degrees": highSiteFile(5/east, 3/north, 60, 1),
		"feet":               highSiteFile(5/foot, 3/foot, 0, foot, 1024, 0, 1, 1, 3076, 0, 1, 9002),
	}
	for n, marker := range []float64{-9999, -32768, -3.4e38, math.NaN(), 1.70141e38} {
		f := highSiteFile(5, 3, 0, 1, 1024, 0, 1, 1)
		whole := f.Value
		f.Value = func(column, row int) float64 {
			if math.Abs(float64(column-30))/30+math.Abs(float64(row-18))/18 > 1.2 { // a third of it
				return marker
			}
			return whole(column, row)
		}
		if n%2 == 0 {
			f.Texts = map[uint16]string{42113: fmt.Sprint(marker)}
		}
		files[fmt.Sprint("a polygon in ", marker)] = f
	}
	for name, f := range files {
		sc, err := scene.Load(f.Write(t))
		if err != nil {
			t.Fatal(err)
		}
		w, err := New(sc, sc.Settings)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if lo, hi := w.Field.Bounds(); math.Abs(hi.X()-152.5) > 0.01 || math.Abs(hi.Z()-55.5) > 0.01 || lo.Y() < 1960 || hi.Y() > 2040 {
			t.Errorf("%s: the bounds are %v to %v", name, lo, hi)
		}
		for n := range 61 * 37 {
			x, z := 5*float64(n%61-30), 3*float64(n/61-18)
			if miss := math.Abs(w.Field.Ground(x, z) - highSite(x, z)); !(miss <= 15) || miss > 0.01 && w.Field.Real(x, z) {
				t.Fatalf("%s: the ground at %g, %g is off by %g m", name, x, z, miss)
			}
		}
		eye := w.Camera.Position
		if above := eye.Y() - w.Field.Surface(eye.X(), eye.Z(), 0); !w.Field.Real(eye.X(), eye.Z()) || !(above >= 1 && above <= 100) {
			t.Errorf("%s: the camera is at %v, %g m above the snow", name, eye, above)
		}
	}
}
