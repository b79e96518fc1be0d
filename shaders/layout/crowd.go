package layout

import "github.com/go-gl/mathgl/mgl32"

// Member tells the device how to pose the body in one slot of the crowd.
type Member struct {
	// Poses are where four of its figure's poses begin among the rows: two phases of the stride
	// at one vigour, and the same at the next. The second set is the previous frame's.
	Poses  [2]IVec4
	Shares mgl32.Vec4 // of the later phase and of the greater vigour; then the previous frame's

	Offset      mgl32.Vec3 // of its centre from BodySet.Anchor
	Margin      float32    // that its boxes need for its turn since the previous frame
	FigureNodes int32      // the first of its figure's tree
	Nodes       int32      // in that tree; 0 in a free slot
	FirstNode   int32      // of its copy in the bodies' tree
	_           int32
}

// MemberGroup is the size of the workgroup that poses one member. It is at least a figure's nodes.
const MemberGroup = 64

// Puppet tells the device how to pose one of the scene's own moving bodies.
type Puppet struct {
	Centre    IVec3      // in PlaceUnit
	FirstPart int32      // among all parts
	Offset    mgl32.Vec3 // of its centre from BodySet.Anchor
	Padding   float32    // of its boxes
	Shift     mgl32.Vec3 // of its centre since the previous frame
	Parts     int32
	// Its joints' first rows, on this frame and the one before. Each has three, of the map from
	// the body at rest to an offset from that frame's centre.
	FirstRow, FirstRowBefore int32
	FirstLimb, FirstBranch   int32
	FirstNode, Nodes         int32 // of its tree, among all nodes
	_                        [2]int32
}

// Limb is a puppet's part at rest.
type Limb struct {
	Rows         [3]mgl32.Vec4 // of the map from its own space to the body's
	HalfSize     mgl32.Vec3    // of a box; of a cone, only y
	Joint        int32
	Lower, Upper float32 // a cone's radii
	Kind         uint32
	_            int32
}

// Branch is a node of a puppet's tree, whose parts and nodes count from 0.
type Branch struct {
	First, End int32 // of the parts below it
	Skip       int32
	_          int32
}
