package layout

import "github.com/go-gl/mathgl/mgl32"

// WorkGroup is the side of a workgroup on the work grid.
const WorkGroup = 8

// WorkSurface is what a work pixel shows.
type WorkSurface struct {
	Depth  float32 // along the view axis
	Normal uint32  // octahedral
	Object uint32  // above AgeBits that count the frames it has been in view
	Pixel  uint32  // of the picture, where it was taken from: x, then y
}

// AgeBits is the width of a work surface's age.
const AgeBits = 8

// Why a work pixel has no history.
const (
	RejectNone    uint32 = 0
	RejectOutside uint32 = 1 // it was outside the picture
	RejectCovered uint32 = 2 // something closer hid it
	RejectSupport uint32 = 3 // it moved, and no surface of the history overlaps it
	RejectEdge    uint32 = 4 // nothing moved, but the jitter put its sample across an edge
	RejectReset   uint32 = 5 // there is no previous frame
)

// Link ties a work pixel to the previous frame.
type Link struct {
	At      mgl32.Vec2 // where its surface was, in work pixels
	Nearest int32      // the closest work pixel that showed the surface, or -1
	Flags   uint32
}

// The parts of a link's flags.
const (
	LinkRejection uint32 = 7      // mask of the rejection code
	LinkSpatial   uint32 = 1 << 3 // it spent spatial reuse on this frame
	LinkFirstTap  uint32 = 1 << 4 // and the next three: which pixels around At match
)

// The domains that a sample can lie in.
const (
	DomainNone   uint32 = 0
	DomainPoint  uint32 = 1 // a point lamp, with no coordinate
	DomainSphere uint32 = 2 // a sphere lamp; the coordinate is polar, in the cone that it fills
)

// Reservoir is one work pixel's sample of the lamps.
type Reservoir struct {
	Coordinate mgl32.Vec3
	Producer   uint32
	Domain     uint32
	Weight     float32 // W, whose expectation is one over the sample's density
	Target     float32 // brightness that the sample gives its own surface, shadows included
	Confidence float32 // in frames of candidates
}

// WorkLight is the light on a work pixel, packed by lib/light.glsl.
type WorkLight struct {
	Lamps   UVec4
	Ambient UVec4
}

// WorkCounts is what the passes count on a frame, in work pixels.
type WorkCounts struct {
	Surface uint32
	Spatial uint32
}

// BudgetWhole is the spatial budget at which every pixel spends.
const BudgetWhole uint32 = 1 << 16

// Sampling is the push constants of the sampler's passes.
type Sampling struct {
	Candidates int32
	Bounces    int32
	Budget     uint32 // out of BudgetWhole
	TurnShift  int32  // squares of 2^TurnShift work pixels take their turn together
	Restart    uint32 // the reservoirs and light of the previous frame are not to be read
	Unshadowed uint32 // leaves shadows out of the MIS weights, which biases them
	Stride     int32  // between a filter's taps
}

// What the debug pass shows.
const (
	ShowDisocclusion uint32 = 0
	ShowBudget       uint32 = 1
	ShowRejection    uint32 = 2
	ShowLighting     uint32 = 3
)
