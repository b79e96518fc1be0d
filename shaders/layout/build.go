package layout

import "github.com/go-gl/mathgl/mgl32"

// The shape of a ground page, which snowmesh/field makes.
const (
	PageShift = 6
	PageSide  = 1<<PageShift + 3
)

// SampleBits is how many of the 64 bits of a ground coordinate are fraction.
const SampleBits = 40

// BlockCells is the side of the part of a tile that one workgroup builds.
const BlockCells = 16

// PageSample is one ground sample.
type PageSample struct {
	Height int32 // in HeightUnit
	Cover  float32
}

// PadGrip is how much a pad outweighs the ground inside its rectangle.
const PadGrip = 1 << 24

// Plot is a rectangle on the map.
type Plot struct {
	Vertex   IVec2      // at or before its centre, in finest cells
	Rest     mgl32.Vec2 // metres from there to its centre
	Axis     mgl32.Vec2
	HalfSize mgl32.Vec2
}

// Pad is a rectangle of level ground, as snowmesh/field defines it.
type Pad struct {
	Plot   Plot
	Blend  float32
	Height int32 // in HeightUnit
}

// The forms of obstacles, as snowmesh/field numbers them.
const (
	FormBuilding = iota + 1
	FormBoulder
	FormFence
	FormTree
)

// Drift is an obstacle in the snow, as snowmesh/field defines it.
type Drift struct {
	Plot  Plot
	Low   IVec2 // the first and the last vertex that it changes, in finest cells
	High  IVec2
	Form  int32
	Eaves float32
	Size  float32
	_     float32
}

// The kinds of marks, as snowmesh/edit numbers them.
const (
	MarkCarve = iota + 1
	MarkFill
	MarkPress
	MarkPlough
	MarkLeftBoot
	MarkRightBoot
	MarkRunners
	MarkTrough
)

// MarkUnit is the step of a mark's place, and MostHeaped the most that marks add to the snow, in metres.
const (
	MarkUnit   = 1.0 / 4096
	MostHeaped = 16.0
)

// Mark is a piece of an edit or a print, as snowmesh/edit defines it.
type Mark struct {
	From   IVec2 // in MarkUnit
	Along  mgl32.Vec2
	Size   float32
	Depth  float32
	Bank   float32
	Spill  float32
	Reach  float32
	Laid   float32 // the snow on open ground when it was made; any more has fallen into it
	Kind   int32
	Serial uint32
}

// TileJob asks for one tile. Ground coordinates are 64-bit fixed point, low
// word first, so a vertex finds the same ground from whichever tile it is built.
type TileJob struct {
	// Amounts is the snow depth on open ground in the world tile that holds
	// First, and in its neighbours along +X, +Z and both.
	Amounts    mgl32.Vec4
	GroundX    UVec2 // at the apron vertex before First
	GroundZ    UVec2
	PerCellX   UVec2
	PerCellZ   UVec2
	First      IVec2 // world vertex
	Samples    IVec2 // the size of the ground grid
	Pages      IVec2 // the size of that grid's wrap-around window of pages
	FirstPage  int32
	Level      int32
	Slot       int32
	Entry      int32 // in the tile table
	FirstPad   int32 // in its batch's list
	Pads       int32
	FirstDrift int32
	Drifts     int32
	FirstMark  int32
	Marks      int32
}

// BuildParams is what all tiles of one scene share.
type BuildParams struct {
	Wind        IVec2
	Relief      float32
	ReliefDepth float32 // snow thinner than this has less relief
	Stamp       uint32
	FirstJob    uint32  // of the batch
	Drifting    float32 // how strongly the wind moves snow
	_           uint32
}
