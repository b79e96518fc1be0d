package frame

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/shaders/layout"
)

// Sun is the light that the cascades shadow.
type Sun struct {
	Moonlit     bool // the moon lights the sky, as it does from below the horizon too
	Shines      bool
	Direction   mgl64.Vec3 // unit, towards it
	CascadeSize int        // texels along a side
}

// CascadeRadius is how far from the camera cascade i reaches, in metres.
func CascadeRadius(i int) float64 {
	return 8 * math.Pow(4, float64(i))
}

// cascade is clip space from shader space for cascade i. It surrounds the
// centre on all sides and moves in whole texels, so shadows do not crawl when
// the camera walks, and do not change at all when it turns.
func (s Sun) cascade(i int, centre, eye mgl64.Vec3) mgl32.Mat4 {
	right := mgl64.Vec3{s.Direction.Z(), 0, -s.Direction.X()}
	if right.Len() < 1e-6 {
		right = mgl64.Vec3{1, 0, 0}
	}
	right = right.Normalize()
	down := right.Cross(s.Direction)

	radius := CascadeRadius(i)
	texel := 2 * radius / float64(s.CascadeSize)
	along := func(axis mgl64.Vec3, scale, offset float64) mgl32.Vec4 {
		snapped := math.Round(axis.Dot(centre)/texel) * texel
		return row(axis.Mul(scale), (axis.Dot(eye)-snapped)*scale+offset)
	}
	return mgl32.Mat4FromRows(
		along(right, 1/radius, 0),
		along(down, 1/radius, 0),
		along(s.Direction, 0.5/(layout.CascadeDepth*radius), 0.5),
		row(mgl64.Vec3{}, 1),
	)
}
