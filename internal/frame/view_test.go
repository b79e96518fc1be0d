package frame

import (
	"image"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
	"pgregory.net/rapid"

	"github.com/firn/firn/internal/calc"
	"github.com/firn/firn/render/world"
	"github.com/firn/firn/shaders/layout"
)

func viewFrom(eye, target mgl64.Vec3) *View {
	c := world.LookAt(eye, target, 60)
	return &View{
		Shot: Shot{Camera: c}, Culling: c, Size: image.Pt(200, 100),
		Sun: Sun{Shines: true, Direction: mgl64.Vec3{0.6, 0.2, -0.3}.Normalize(), CascadeSize: 1024},
	}
}

func clip(v *View, index int, p mgl64.Vec3) mgl32.Vec4 {
	return v.Uniforms().ClipFromWorld[index].Mul4x1(calc.Narrow(p.Sub(v.Camera.Position)).Vec4(1))
}

func TestProjectionIsVulkansWithReversedDepth(t *testing.T) {
	v := viewFrom(mgl64.Vec3{}, mgl64.Vec3{0, 0, -1})
	half := math.Tan(math.Pi / 6)
	got := clip(v, 0, mgl64.Vec3{20 * half, 10 * half, -10})
	if want := (mgl32.Vec4{10, -10, layout.NearPlane, 10}); !got.ApproxEqualThreshold(want, 1e-5) {
		t.Errorf("the top right corner is at %v, want %v", got, want)
	}
	// A sample right of a pixel's centre sees what lies to the right, so the picture moves left.
	v.Jitter = mgl64.Vec2{0.5, 0}
	if got := clip(v, 0, mgl64.Vec3{0, 0, -1}).X(); math.Abs(float64(got)+1.0/200) > 1e-6 {
		t.Errorf("jitter moves the centre to %g", got)
	}
}

func TestCascadesMoveInWholeTexels(t *testing.T) {
	base := mgl64.Vec3{50000, 3000, -50000}
	rapid.Check(t, func(t *rapid.T) {
		near := rapid.Float64Range(-3, 3)
		move := mgl64.Vec3{near.Draw(t, "x"), near.Draw(t, "y"), near.Draw(t, "z")}
		a, b := viewFrom(base, mgl64.Vec3{}), viewFrom(base.Add(move), base.Add(mgl64.Vec3{9, 0, 9}))
		for index := 1; index < layout.ViewCount; index++ {
			shift := clip(a, index, base).Sub(clip(b, index, base)).Mul(float32(a.Sun.CascadeSize) / 2)
			for _, texels := range shift[:2] {
				if off := math.Remainder(float64(texels), 1); math.Abs(off) > 1e-3 {
					t.Fatalf("cascade %d moved by %g texels", index-1, texels)
				}
			}
		}
	})
}
