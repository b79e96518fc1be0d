package bodies

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// A joint names the parts that move together.
type joint uint8

// The left side's joints. The right's follow them.
const (
	trunk joint = iota
	thigh
	shin
	upperArm
	forearm

	perSide    = 4
	jointCount = 1 + 2*perSide
)

// The heights of a walker's joints, in metres.
const (
	hipHeight      = 0.90
	kneeHeight     = 0.49
	shoulderHeight = 1.345
	elbowHeight    = 1.10
)

// A boot's sole is the hull of these two spheres.
var heel, toe = vec{0, bootRadius, 0.025}, vec{0, bootRadius, -0.14}

const bootRadius = 0.055

// walker is a person in a coat, cap and boots, with a rucksack. At rest it is
// 0.6 by 1.75 by 0.45 m, and faces -Z.
func walker(coat, wool vec) []part {
	skin, trousers := vec{0.58, 0.34, 0.24}, vec{0.035, 0.04, 0.055}
	leather, canvas, fur := vec{0.06, 0.032, 0.018}, vec{0.16, 0.13, 0.07}, vec{0.62, 0.58, 0.50}
	var legs, arms [2][]part
	for i, side := range []float64{-1, 1} {
		j, x := joint(i*perSide), vec{side * 0.095, 0, 0}
		at := func(height float64) vec { return x.Add(vec{1: height}) }
		legs[i] = []part{
			rod(x.Add(heel), x.Add(toe), bootRadius, bootRadius, leather).on(j + shin),
			drum(at(0.06), at(0.27), 0.062, 0.074, leather).on(j + shin),
			rod(at(0.25), at(kneeHeight), 0.058, 0.07, trousers).on(j + shin),
			rod(at(kneeHeight), at(hipHeight), 0.072, 0.088, trousers).on(j + thigh),
		}
		elbow, wrist := vec{side * 0.238, elbowHeight, 0}, vec{side * 0.248, 0.90, -0.03}
		arms[i] = []part{
			rod(wrist, wrist.Add(vec{0, -0.085, -0.012}), 0.04, 0.044, wool).on(j + forearm),
			rod(wrist, elbow, 0.052, 0.06, coat).on(j + forearm),
			rod(elbow, vec{side * 0.175, shoulderHeight, 0}, 0.061, 0.076, coat).on(j + upperArm),
		}
	}
	parts := append(append(append(legs[0], legs[1]...), arms[0]...), arms[1]...)
	return append(parts,
		drum(vec{0, 0.70, 0}, vec{0, 1.08, 0}, 0.225, 0.178, coat).stretched(1, 1, 0.78),
		rod(vec{0, 1.07, 0}, vec{0, 1.28, 0}, 0.178, 0.195, coat).stretched(1, 1, 0.76),
		rod(vec{0, 1.12, 0.165}, vec{0, 1.27, 0.16}, 0.145, 0.13, canvas).stretched(1, 0.95, 0.62),
		rod(vec{0.05, 1.24, -0.148}, vec{0.04, 1.42, -0.115}, 0.042, 0.036, wool).stretched(1, 1, 0.6),
		ball(vec{0, 1.465, -0.005}, 0.115, wool).stretched(1, 0.45, 1),
		ball(vec{0, 1.575, -0.012}, 0.095, skin).stretched(0.92, 1.12, 1),
		ball(vec{0, 1.572, 0.016}, 0.091, leather), // hair
		ball(vec{0, 1.565, -0.106}, 0.016, skin),
		ball(vec{-0.033, 1.592, -0.094}, 0.009, trousers),
		ball(vec{0.033, 1.592, -0.094}, 0.009, trousers),
		drum(vec{0, 1.595, 0}, vec{0, 1.64, 0.011}, 0.105, 0.103, fur),
		ball(vec{0, 1.635, 0.008}, 0.095, wool).stretched(1, 0.78, 1),
		ball(vec{0, 1.72, 0.028}, 0.03, fur),
	)
}

const (
	hipSwing = 0.37 // radians to each side
	// strideLength is two steps, in metres: how far the planted feet sweep back.
	strideLength = 4 * hipSwing * hipHeight

	// No pose reaches further from the centre than strideReach metres along Z,
	// or further than at rest by the share strideRise along Y.
	strideReach = 0.62
	strideRise  = 0.03
)

// stride swings the limbs from the trunk. Vigour runs from 0, standing, to 1.
func stride(joints *[jointCount]affine, travelled, vigour float64) {
	// A positive angle swings a hanging limb forwards.
	hinge := func(height, angle float64) affine {
		sin, cos := math.Sincos(angle * vigour)
		return affine{mgl64.Mat3{1, 0, 0, 0, cos, sin, 0, -sin, cos}, vec{0, height * (1 - cos), -height * sin}}
	}
	body := joints[trunk]
	joints[trunk] = shifted(vec{})
	lowest := math.Inf(1)
	for side := range joint(2) {
		limbs := joints[side*perSide:]
		phase := 2*math.Pi*travelled/strideLength + math.Pi*float64(side)
		// The knee bends while its leg comes forward, and is nearly straight while it bears weight.
		swing, lift := math.Sin(phase), max(0, math.Cos(phase+0.45))
		limbs[thigh] = hinge(hipHeight, hipSwing*swing+0.06+0.14*lift*lift)
		limbs[shin] = limbs[thigh].after(hinge(kneeHeight, -0.1-0.85*lift*lift))
		limbs[upperArm] = hinge(shoulderHeight, -0.36*swing)
		limbs[forearm] = limbs[upperArm].after(hinge(elbowHeight, 0.35-0.18*swing))
		lowest = min(lowest, limbs[shin].apply(heel).Y(), limbs[shin].apply(toe).Y())
	}
	// The whole body sinks until the lower boot is on the ground.
	body = body.after(shifted(vec{1: bootRadius - lowest}))
	for i := range joints {
		joints[i] = body.after(joints[i])
	}
}
