package layout

import "github.com/go-gl/mathgl/mgl32"

// SubpixelBits is the precision of the compute rasterizer's vertices.
const SubpixelBits = 8

// MaxGroups is the least that every device can dispatch along an axis.
const MaxGroups uint32 = 65535

// ClipGroup is how many triangles one workgroup clips.
const ClipGroup = 32

// RasterParams is the same for all parts of the compute rasterizer.
type RasterParams struct {
	QueueRoom  uint32 // for triangles to clip, and for shares of large ones
	MediumRoom uint32
	Views      uint32
}

// The depth pyramid holds the farthest depth in each tile of the picture. Its finest tiles
// are 2^PyramidShift pixels wide, and a workgroup makes one tile of its coarsest level.
const (
	PyramidShift  = 2
	PyramidLevels = 4
	PyramidSide   = 1 << (PyramidLevels - 1) // in the finest tiles
)

// Bodies are traced in square tiles of pixels, which are dispatched in rows of BodyTileColumns.
const (
	BodyTile        = 8
	BodyTileColumns = 64
)

// RasterQueue heads a list of work that one part leaves to the next.
type RasterQueue struct {
	Groups [3]uint32 // dispatches it
	Count  uint32    // may pass the queue's room
}

// ScreenTriangle is wound so that its edge functions are positive inside.
type ScreenTriangle struct {
	Depths  mgl32.Vec3
	Word    uint32 // for the visibility buffer
	A, B, C IVec2  // in subpixels
	View    int32
	_       int32
}

// MediumTriangle is a ScreenTriangle whose sides fit in 16 bits.
type MediumTriangle struct {
	Depths mgl32.Vec3
	Word   uint32
	A      IVec2 // with the view below x
	Sides  IVec2 // to B and to C: y << 16 | x
}

// RasterQueues heads the work that one part of the compute rasterizer leaves to the next.
type RasterQueues struct {
	Medium [2]RasterQueue // early and late
	Large  RasterQueue
}

// LargeShare is one workgroup's share of a large triangle. A triangle's shares
// follow each other, and only the first holds it.
type LargeShare struct {
	Triangle ScreenTriangle
	First    uint32
	Shares   uint32
	_        [2]uint32
}
