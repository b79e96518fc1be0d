package render_test

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/testfiles"
	"github.com/firn/firn/render"
	"github.com/firn/firn/render/world"
)

// nearestKey finds a shaded colour in a legend, by its hue.
func nearestKey(view scene.View, c color.RGBA) (found int) {
	hue := func(c color.RGBA) mgl64.Vec3 { return mgl64.Vec3{float64(c.R), float64(c.G), float64(c.B)}.Normalize() }
	keys := view.Legend().Keys
	for i, k := range keys {
		if hue(k.Color).Dot(hue(c)) > hue(keys[found].Color).Dot(hue(c)) {
			found = i
		}
	}
	return found
}

func TestMapsAgreeWithTheGround(t *testing.T) {
	// A valley whose floor is level and whose sides steepen to 47°.
	rise := func(x float64) float64 { return math.Pow(max(math.Abs(x)-20, 0), 2) / 260 }
	file := testfiles.TIFF{Width: 160, Height: 160, Value: func(column, _ int) float64 { return 1053 + rise(2*float64(column)-159) }}.Write(t)
	const width, height = 240, 8
	r := newRig(t, fmt.Sprintf("[terrain]\nfile = %q\ncell = 2.0\n[snow]\ndepth = 0.5\nrelief = 0.0\nwind = { speed = 0.0 }\n%s", file, noSky),
		sized(width, height))
	f := render.Frame{Camera: world.LookAt(mgl64.Vec3{0, 1330, 0}, mgl64.Vec3{}, 2.6)}
	p := r.capture(f, render.Request{
		Views: []scene.View{scene.ViewSnowDepth, scene.ViewSlope, scene.ViewContours}, AOVs: []render.AOV{render.AOVPosition},
	})
	depth, slope, contours := p.Views[0], p.Views[1], p.Views[2]
	at := func(view *image.RGBA, column int) color.RGBA { return view.RGBAAt(column, height/2) }
	east := func(column int) float64 { return float64(p.AOVs[0].Data[3*(height/2*width+column)]) }

	if got, keys := at(depth, width/2), scene.ViewSnowDepth.Legend().Keys; got != keys[3].Color || keys[3].Value != 0.5 {
		t.Errorf("half a metre on level ground is %v", got)
	}
	bands, lines := map[int]bool{}, 0
	for column := 1; column < width-1; column++ {
		x := east(column)
		degrees := mgl64.RadToDeg(math.Atan(math.Abs(rise(x+0.5) - rise(x-0.5))))
		want := min(max(int(math.Floor(degrees/5))-5, 0), 3)
		if got := nearestKey(scene.ViewSlope, at(slope, column)); got != want && math.Abs(math.Remainder(degrees, 5)) > 0.3 && x > 0 {
			t.Errorf("a slope of %.1f° is in band %d", degrees, got)
		}
		bands[want] = true

		// Brown lines are the only thing on that map that is much redder than blue.
		c := at(contours, column)
		off := math.Abs(math.Remainder(1053+rise(x), 10)) / max(math.Abs(rise(east(column+1))-rise(x)), 1e-9)
		if inked := int(c.R)-int(c.B) > 20; math.Abs(x) > 80 && math.Abs(x) < 120 && (inked && off > 1.3 || !inked && off < 0.4) {
			t.Errorf("at %.2f m, %.1f pixels from a contour, the map is %v", 1053+rise(x), off, c)
		} else if inked {
			lines++
		}
	}
	if len(bands) < 4 || lines < 6 {
		t.Errorf("the picture has %d bands and %d pixels of lines", len(bands), lines)
	}
	// The light is in the north-west.
	if shaded, lit := at(slope, width/2-30), at(slope, width/2+30); shaded.G+10 > lit.G {
		t.Errorf("a slope that faces east is %v, and one that faces west %v", shaded, lit)
	}
}
