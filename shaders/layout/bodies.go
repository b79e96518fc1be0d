package layout

import "github.com/go-gl/mathgl/mgl32"

// The shapes of bodies.
const (
	ShapeBox    uint32 = 0
	ShapeSphere uint32 = 1
)

// Body is a shape in its present and previous pose.
type Body struct {
	Centre         IVec3 // in PlaceUnit
	Shape          uint32
	Rotation       mgl32.Vec4 // quaternion, world from body
	HalfSize       mgl32.Vec3
	_              float32
	Albedo         mgl32.Vec3
	Luminance      float32
	Shift          mgl32.Vec3 // of the centre since the previous frame
	Moving         uint32
	RotationBefore mgl32.Vec4
}

// BodyNode is a node of the tree over bodies that stand still, in depth-first
// order, so that rays need no stack.
type BodyNode struct {
	Low  mgl32.Vec3 // from BodySet.Anchor
	Skip int32      // the next node when this one is missed
	High mgl32.Vec3
	Body int32 // in a leaf; otherwise -1
}

// BodySet heads the tree. The nodes of moving bodies follow those of the rest.
type BodySet struct {
	Anchor IVec3 // in PlaceUnit
	Nodes  int32
}

// ShadowSlices is how many workgroups share one body's shadow in one cascade.
const ShadowSlices = 16
