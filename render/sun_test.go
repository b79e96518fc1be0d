package render_test

import (
	"fmt"
	"image/color"
	"math"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/render"
	"github.com/firn/firn/render/world"
)

// palette is the debug views' colours, in order.
var palette = []color.RGBA{
	{213, 94, 0, 255}, {240, 228, 66, 255}, {0, 158, 115, 255}, {86, 180, 233, 255}, {0, 114, 178, 255}, {204, 121, 167, 255},
}

// judgeShadows compares the sun view with a truth, for each cascade and for
// what lies beyond them. The truth may decline a point that is too close to call.
// Beyond the cascades a shadow's edge is as wide as a work pixel, and is not judged.
func judgeShadows(r *rig, c world.Camera, tolerance float64, truth func(p mgl64.Vec3) (lit, sure bool)) (shadowed [5]int) {
	r.t.Helper()
	p := r.capture(render.Frame{Camera: c}, render.Request{
		Views: []scene.View{scene.ViewSun, scene.ViewCascade}, AOVs: []render.AOV{render.AOVDepth},
	})
	type verdict struct{ lit, sure bool }
	verdicts, width := map[int]verdict{}, p.Views[0].Rect.Dx()
	for i, depth := range p.AOVs[0].Data {
		if !math.IsInf(float64(depth), 1) {
			lit, sure := truth(r.unproject(c, i, float64(depth)))
			verdicts[i] = verdict{lit, sure}
		}
	}
	in := func(cascade, i int) bool {
		return p.Views[1].Pix[4*i] == palette[cascade].R && p.Views[1].Pix[4*i+1] == palette[cascade].G
	}
	atEdge := func(i int) bool {
		for n := range 9 {
			if other, ok := verdicts[i+n%3-1+(n/3-1)*width]; ok && other.lit != verdicts[i].lit {
				return true
			}
		}
		return false
	}
	judged, wrong := 0, 0
	for i, v := range verdicts {
		lit := v.lit
		if !v.sure || in(4, i) && atEdge(i) {
			continue
		}
		if judged++; lit != (p.Views[0].Pix[4*i] > 127) {
			wrong++
		}
		for cascade := range shadowed {
			if !lit && in(cascade, i) {
				shadowed[cascade]++
			}
		}
	}
	if judged < len(p.AOVs[0].Data)/4 || float64(wrong) > tolerance*float64(judged) {
		r.t.Errorf("%d of %d pixels have the wrong shadow", wrong, judged)
	}
	return shadowed
}

func TestBodiesCastShadowsAtEveryDistance(t *testing.T) {
	// Hovering balls, each five times the last in distance and in size.
	var text strings.Builder
	text.WriteString("[terrain]\nsize = 8000.0\n[snow]\ndepth = 0.0\n[sky]\nsun = [90.0, 60.0]\n")
	for _, d := range []float64{3, 15, 75, 375, 1875} {
		fmt.Fprintf(&text, "[[body]]\nshape = \"sphere\"\nposition = [%f, %f, %f]\nsize = [%[4]f, %[4]f, %[4]f]\n", 0.4*d, 0.7*d, -d, 0.7*d)
	}
	r := newRig(t, text.String(), sized(64, 256))
	balls, sun := r.world.Bodies(0, nil), r.world.Sky.Sun
	var seen [5]int
	for _, c := range []world.Camera{r.standing(0, 0, 3, 0, -28, 60), r.standing(0, 0, 60, 0, -25, 50)} {
		for i, n := range judgeShadows(r, c, 0, func(p mgl64.Vec3) (lit, sure bool) {
			nearest := math.Inf(1)
			for _, b := range balls {
				nearest = min(nearest, b.Position.Sub(p).Cross(sun).Len()/(b.Size.X()/2))
			}
			return nearest > 1, math.Abs(nearest-1) > 0.15 && p.Y() < 0.1
		}) {
			seen[i] += n
		}
	}
	for cascade, n := range seen {
		if n == 0 {
			t.Errorf("no shadow was judged in cascade %d (4 is beyond them)", cascade)
		}
	}
}

func TestMountainsCastShadowsNearAndFar(t *testing.T) {
	r := newRig(t, realSlope(t)+"[snow]\ndepth = 0.0\n[sky]\nsun = [300.0, 24.0]\n"+walker, sized(96, 54), func(s *scene.Settings) {
		s.Quality, s.Clay = scene.QualityMedium, true
	})
	ground, sun := r.world.Field, r.world.Sky.Sun
	lo, hi := ground.Bounds()
	shadowed := judgeShadows(r, r.standing(0, 0, 150, 120, -25, 80), 0.01, func(p mgl64.Vec3) (lit, sure bool) {
		least := math.Inf(1) // the angle by which the sun clears the ground
		start := ground.Ground(p.X(), p.Z())
		for d := 1.0; ; d *= 1.03 {
			q := p.Add(sun.Mul(d))
			if q.X() < lo.X() || q.X() > hi.X() || q.Z() < lo.Z() || q.Z() > hi.Z() {
				return least > 0, math.Abs(least) > 0.1
			}
			least = min(least, (start+sun.Y()*d-ground.Ground(q.X(), q.Z()))/d)
		}
	})
	if shadowed[3] == 0 || shadowed[4] == 0 {
		t.Errorf("shadowed pixels by cascade: %v; want some in the last, and some beyond", shadowed)
	}
}

func TestAGrazingSunLeavesNoAcne(t *testing.T) {
	r := newRig(t, "[terrain]\nsize = 120000.0\n[snow]\nrelief = 0.0\n[sky]\nsun = [250.0, 1.0]\n")
	judgeShadows(r, r.standing(50000, -50000, 1.7, 20, -10, 60), 0, func(mgl64.Vec3) (lit, sure bool) { return true, true })
}
