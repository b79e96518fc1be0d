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
