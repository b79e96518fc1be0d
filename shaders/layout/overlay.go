package layout

import "github.com/go-gl/mathgl/mgl32"

// OverlayTileSide is the width, in pixels, of the squares that marks are sorted into.
const OverlayTileSide = 16

// The kinds of marks.
const (
	MarkBox uint32 = iota
	MarkLine
	MarkMask
)

// OverlayMark is one shape of the overlay. Lengths are in pixels.
type OverlayMark struct {
	From, To    mgl32.Vec2 // a box's or a mask's corners, or a line's ends
	Radius      float32
	Blur        float32
	Left, Right uint32 // sRGB codes and opacity, red in the low byte
	Kind        uint32
	Mask        int32 // its first byte in the atlas
}

// OverlayTile is a square of the picture that some marks touch.
type OverlayTile struct {
	Corner     IVec2
	First, End uint32 // its run of the list of marks
}
