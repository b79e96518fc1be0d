package layout

import "github.com/go-gl/mathgl/mgl32"

// What trace/probe.comp asks of its rays.
const (
	ProbeProps uint32 = iota
	ProbeSurface
	ProbeShadow
	ProbeMovers       // a shadow ray that only what moves can block
	ProbeMoversBefore // the same on the previous frame
	ProbeDiffuse      // a cosine ray
	// For these two the origin is on the snow, the direction is towards the sun,
	// and the end is the snow's exposure. The distance that comes back is the
	// most in any channel: radiance per lux, or the albedo under other light.
	ProbeSunFinish
	ProbeFinish
)

// The kinds of steps that a ray takes.
const (
	StepRecord   = iota // of the props' BVH
	StepPair            // those of them that test triangles
	StepInstance        // those that enter an instance
	StepSnow
	StepCell  // those of them that test triangles
	StepLevel // onto another level of snow
	StepBody  // a box of the bodies' tree
	StepPart
	StepKinds
)

// ProbeRay is a ray in shader space, with a unit direction.
type ProbeRay struct {
	Origin    mgl32.Vec3
	End       float32
	Direction mgl32.Vec3
	_         float32
}

// ProbeHit is what a ray met. A shadow ray that is blocked gives ObjectSnow.
type ProbeHit struct {
	Distance float32
	Object   uint32
	Steps    [StepKinds]uint32
}
