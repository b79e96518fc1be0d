package frame

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/internal/calc"
	"github.com/firn/firn/shaders/layout"
)

// Place is a world position in fixed point. Shaders subtract the eye's from it
// exactly, so no large coordinate reaches a float32.
func Place(p mgl64.Vec3) layout.IVec3 {
	return layout.IVec3{Fixed(p[0]), Fixed(p[1]), Fixed(p[2])}
}

// Fixed is one coordinate of a Place.
func Fixed(metres float64) int32 {
	// Unlike Round, RoundToEven is one instruction.
	return int32(mgl64.Clamp(math.RoundToEven(metres/layout.PlaceUnit), math.MinInt32, math.MaxInt32))
}

// Placed is the world position that a fixed-point one stands for.
func Placed(place layout.IVec3) mgl64.Vec3 {
	return mgl64.Vec3{float64(place[0]) * layout.PlaceUnit, float64(place[1]) * layout.PlaceUnit, float64(place[2]) * layout.PlaceUnit}
}

// Flag is a bool as shaders take it.
func Flag(b bool) uint32 {
	if b {
		return 1
	}
	return 0
}

// Quaternion is a rotation as shaders take it, with the real part last.
func Quaternion(q mgl64.Quat) mgl32.Vec4 {
	return calc.Narrow(q.V).Vec4(float32(q.W))
}
