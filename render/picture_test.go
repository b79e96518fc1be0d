package render_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/render"
)

const skyward = `
terrain = { size = 20 }
sky = { sun = [270, %g], cirrus = %g }
camera = { position = [0, 300, 0], look_at = [0, 400, -100] }
`

func TestCirrusGrowsWithItsKeyAndReddensAtDusk(t *testing.T) {
	r := newRig(t, fmt.Sprintf(skyward, 30.0, 0.0), sized(48, 27))
	// clouded returns the share of the sky that the cloud brightens, and the red over the blue of what it adds.
	clouded := func(elevation, cirrus float64) (share, warmth float64) {
		r.show(fmt.Sprintf(skyward, elevation, 0.0))
		open := r.aov(r.frame(0), render.AOVRadiance).Data
		r.show(fmt.Sprintf(skyward, elevation, cirrus))
		var red, blue float64
		for got, i := r.aov(r.frame(0), render.AOVRadiance).Data, 0; i < len(got); i += 3 {
			if got[i] > 1.1*open[i] {
				share += 3 / float64(len(got))
			}
			red, blue = red+float64(got[i]-open[i]), blue+float64(got[i+2]-open[i+2])
		}
		return share, red / math.Abs(blue)
	}
	few, _ := clouded(30, 0.4)
	many, day := clouded(30, 1)
	_, dusk := clouded(-2, 1)
	if few < 0.02 || few > 0.6 || many < 0.7 || !(dusk >= 1.5*day) {
		t.Errorf("it covers %.2f and %.2f of the sky; its red over blue is %.2f by day and %.2f at dusk", few, many, day, dusk)
	}
}

func TestRadianceKeepsItsDigitsAtAnyBrightness(t *testing.T) {
	const even = "terrain = { size = 20 }\nsky = { model = 'uniform', luminance = %g }\ncamera = { position = [0, 300, 0], look_at = [0, 400, -9] }\n"
	r := newRig(t, fmt.Sprintf(even, 1.0), sized(8, 8))
	for _, accumulate := range []bool{false, true} {
		r.change(func(s *scene.Settings) { s.Accumulate = accumulate })
		for _, luminance := range []float64{1.2345e-6, 0.99999, 7.6543e8} {
			r.show(fmt.Sprintf(even, luminance))
			r.draw(0, 2)
			for _, got := range r.aov(r.frame(2), render.AOVRadiance).Data {
				if !(math.Abs(float64(got)/luminance-1) <= 1.0/32000) {
					t.Fatalf("%g cd/m² comes back as %g; accumulating: %t", luminance, got, accumulate)
				}
			}
		}
	}
}
