package layout

import "github.com/go-gl/mathgl/mgl32"

// The bits of Body.Flags.
const (
	BodyMoves       uint32 = 1 << iota
	BodyJointed            // its parts move against each other
	BodySegment            // a tube's slot, which has no parts
	BodyAlive              // on this frame
	BodyAliveBefore        // on the previous frame, with the same serial
)

// Body is a shape or a tube's slot, in its present and previous pose.
type Body struct {
	Centre         IVec3 // in PlaceUnit
	Flags          uint32
	Rotation       mgl32.Vec4 // quaternion, world from body
	RotationBefore mgl32.Vec4
	Shift          mgl32.Vec3 // of the centre since the previous frame
	Luminance      float32
	HalfSize       mgl32.Vec3 // of a box in body space that holds every pose
	Label          uint32     // its id above its class
	Albedo         mgl32.Vec3 // of its main part, or the colour of a segment's start
	FirstPart      int32
	EndColor       mgl32.Vec3 // of a segment
	Parts          int32

	Reach       mgl32.Vec3 // from a segment's centre to its end
	Radius      float32    // of a segment
	ReachBefore mgl32.Vec3
	Serial      uint32  // the low bits of a segment's
	TubeLength  float32 // of the whole tube that a segment is in
	_           [3]float32
}

// ClassBits is how many low bits of a label hold the class.
const ClassBits = 8

// The kinds of parts.
const (
	PartBox       uint32 = iota
	PartCone             // with flat ends
	PartRoundCone        // the hull of two spheres
)

// Part is one convex piece of a body. In its own space it stands along Y.
type Part struct {
	Centre IVec3 // of its body, in PlaceUnit
	Kind   uint32
	// Rows are those of the affine map to its space from an offset from Centre:
	// three for this frame, then three for the previous one.
	Rows [6]mgl32.Vec4
	// Wall is a box's half width and half depth, or a cone's radius at y = 0
	// and its growth with y; then the least and greatest y of either.
	Wall   mgl32.Vec4
	Ends   mgl32.Vec3 // a round cone's spheres: y of the upper, radius of the lower and the upper
	Name   uint32     // its body's index above FaceBits of its own number there
	Albedo mgl32.Vec3
	_      float32
}

// BodyNode is a node of a tree in depth-first order, so that rays need no stack.
type BodyNode struct {
	Low  mgl32.Vec3 // from BodySet.Anchor
	Skip int32      // the next node when this one is missed
	High mgl32.Vec3
	Leaf int32 // a part's index, or a segment's among the bodies; -1 in an inner node
}

// BodySet heads the nodes: those over parts, then those over segments.
type BodySet struct {
	Anchor     IVec3 // in PlaceUnit
	SolidNodes int32
	Nodes      int32
	StillNodes int32 // the first of them are over the parts that stand still
	_          [2]int32
}

// ShadowSlices is how many workgroups share one body's shadow in one cascade.
const ShadowSlices = 16

// LeastTubeWidth is the width, in pixels, that thinner tubes are drawn with.
const LeastTubeWidth = 1.0
