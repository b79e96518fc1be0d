package render_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/render"
	"github.com/firn/firn/shaders/layout"
)

// A cabin and a pine on the ground, and the same again 100 m below the snow line. The first
// 0.1 m of snow falls in an hour.
const snowyAndThawed = `
[terrain]
size = 100.0
[snow]
depth = 0.0
fall = 0.1
line = 99.0
[[prop]]
kind = "cabin"
seed = 1
position = [-8.0, 100.0, 0.0]
[[prop]]
kind = "pine"
seed = 1
position = [8.0, 100.0, 0.0]
[[prop]]
kind = "cabin"
seed = 1
position = [-8.0, 0.0, 0.0]
[[prop]]
kind = "pine"
seed = 1
position = [8.0, 0.0, 0.0]
`

func TestSnowOnPropsFollowsTheDepthAndTheSnowLine(t *testing.T) {
	r := newRig(t, snowyAndThawed, sized(64, 36))
	r.WithFullDetail()
	// The height of the roof, and the shares of the cabin and the pine that are white, from above.
	survey := func(base, hours float64) (roof float64, white [2]float64) {
		c := r.standing(0, 0, 0, 0, -89, 30)
		c.Position = mgl64.Vec3{0, base + 45, 0}
		f := render.Frame{Camera: c, Time: 3600 * hours}
		p := r.capture(f, render.Request{AOVs: []render.AOV{render.AOVAlbedo, render.AOVPosition}})
		var pixels [2]float64
		var rays []layout.ProbeRay
		var distances []float64
		for i := range 64 * 36 {
			at := p.AOVs[1].Data[3*i:]
			point := mgl64.Vec3{float64(at[0]), float64(at[1]), float64(at[2])}
			if !(point.Y() > base+2) {
				continue
			}
			side := 1
			if point.X() < 0 {
				side, roof = 0, roof+point.Y()-base
				rays, distances = append(rays, rayOf(mgl64.Vec3{}, point.Sub(c.Position), 1e3)), append(distances, point.Sub(c.Position).Len())
			}
			// From here a pixel mixes a bough's snow with its needles, whose albedo is under 0.1.
			if pixels[side]++; p.AOVs[0].Data[3*i+1] > [2]float32{0.3, 0.15}[side] {
				white[side]++
			}
		}
		wrong := 0
		for i, hit := range r.probe(f, layout.ProbeSurface, rays) {
			if math.Abs(float64(hit.Distance)-distances[i]) > 0.02 {
				wrong++
			}
		}
		if wrong > len(rays)/20 {
			t.Errorf("after %g hours, %d of %d rays meet another roof than is drawn", hours, wrong, len(rays))
		}
		return roof / pixels[0], [2]float64{white[0] / pixels[0], white[1] / pixels[1]}
	}

	bare, bareWhite := survey(100, 0)
	thin, thinWhite := survey(100, 1)
	full, fullWhite := survey(100, 4)
	low, lowWhite := survey(0, 4)
	if !(thin > bare+0.08 && full > thin+0.2 && math.Abs(low-bare) < 0.02) {
		t.Errorf("the roof is %.2f m high when bare, %.2f m under thin snow, %.2f m under deep snow and %.2f m below the line", bare, thin, full, low)
	}
	if !(max(bareWhite[0], bareWhite[1], lowWhite[0], lowWhite[1]) < 0.03 && min(thinWhite[0], fullWhite[0]) > 0.9 && fullWhite[1] > 0.4) {
		t.Errorf("white shares: %.2f when bare, %.2f under thin snow, %.2f under deep snow and %.2f below the line", bareWhite, thinWhite, fullWhite, lowWhite)
	}
}
