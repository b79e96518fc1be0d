package layout

import "github.com/go-gl/mathgl/mgl32"

// The shape of the tile pyramid. Each level's cell is twice the one below.
const (
	FinestCell = 1.0 / 32 // metres
	MaxLevels  = 20
	MaxSteps   = MaxLevels + 2

	TileShift    = 6
	TileCells    = 1 << TileShift
	TileSide     = TileCells + 1 // vertices
	TileVertices = TileSide * TileSide

	PatchShift  = 3
	PatchCells  = 1 << PatchShift
	TilePatches = TileCells / PatchCells // along one side

	// TableSide is the side of each level's wrap-around table of pool slots.
	TableSide = 32
)

// HeightUnit is the step of stored heights, in metres. Whole numbers make
// shared vertices equal to the bit, and keep 15 µm at any elevation.
const HeightUnit = 1.0 / 65536

// Ceiling is a plane that no snow of a square of cells rises above. It tilts with the ground,
// so a ray that leaves a slope is soon over it.
type Ceiling struct {
	Height int32  // at the square's first corner, in HeightUnit
	Rise   uint32 // two halves: metres across the square, along X and Z
}

// CeilingWords is the size of a Ceiling.
const CeilingWords = 2

// Where each part of a tile's summary starts, in words. The first three are the
// ceilings of its squares of 4, 16 and 64 cells, which rays descend.
const (
	SummaryCeilings4  = 0
	SummaryCeilings16 = SummaryCeilings4 + 16*16*CeilingWords
	SummaryCeilings64 = SummaryCeilings16 + 4*4*CeilingWords
	SummaryStamp      = SummaryCeilings64 + CeilingWords
	SummaryPatchLow   = SummaryStamp + CeilingWords
	SummaryPatchHigh  = SummaryPatchLow + TilePatches*TilePatches
	SummaryWords      = SummaryPatchHigh + TilePatches*TilePatches
)

// CullGroup is how many patches one workgroup culls. A group holds one step.
const CullGroup = 256

// Strides is how many mesh strides there are: 1, 2 and 4 cells.
const Strides = 3

// SnowStep is one degree of mesh detail: a level drawn at a stride. Step k
// has vertices 2^k finest cells apart.
type SnowStep struct {
	Window     IVec2 // the first patch that is a candidate for drawing
	Patches    IVec2 // how many there are from Window on
	Level      int32
	FirstGroup int32   // of the cull pass
	Range      float32 // LOD distance at which the next step takes over
	MorphStart float32
	MorphRate  float32 // per metre
	FirstBaked int32   // this step's place in the legacy path's mesh
}

// SnowLevel places one level of the pyramid.
type SnowLevel struct {
	Origin  IVec2      // the world vertex at which tile (0, 0) starts
	Eye     IVec2      // the vertex at or before the eye, counted from Origin
	EyeRest mgl32.Vec2 // in cells
	Reach   float32    // horizontal distance from Centre within which tiles are present
	_       float32
}

// SnowLod tells shaders which tiles to read, and how finely to draw them.
type SnowLod struct {
	Steps         [MaxSteps]SnowStep
	Levels        [MaxLevels]SnowLevel
	Low           mgl32.Vec2 // the terrain's edges, in shader space
	High          mgl32.Vec2
	Centre        mgl32.Vec2 // of the LOD camera
	EyeRest       mgl32.Vec2 // metres from EyeVertex to the eye
	EyeVertex     IVec2      // in finest cells
	EyeHeight     int32      // in HeightUnit
	EyeHeightRest float32    // metres from EyeHeight up to the eye
	Clearance     float32    // from the LOD camera to the nearest ground
	Summit        float32    // no snow is higher
	FirstRange    float32    // of step 0, when no tile is late
	TopStep       int32
	Groups        int32  // of the cull pass
	Stamp         uint32 // tiles built on this frame carry it
	Baked         uint32 // 1 when vertices come from the legacy path's mesh
	Unjoined      uint32 // negative control: 1 leaves steps unjoined
}

// DrawCommand is VkDrawIndexedIndirectCommand.
type DrawCommand struct {
	IndexCount    uint32
	InstanceCount uint32
	FirstIndex    uint32
	VertexOffset  int32
	FirstInstance uint32
}

// DrawPlan is what a cull pass tells the rasterizers. A view's list of snow
// holds its patches of stride 1, then 2, then 4, with a command for each. A
// list of props takes only the first.
type DrawPlan struct {
	Commands     [ViewCount * Strides]DrawCommand
	Counts       [ViewCount]uint32 // commands up to the last that draws anything
	CameraGroups [3]uint32         // dispatches the camera's triangles
	AllGroups    [3]uint32         // dispatches those of every view
}

// RasterGroup is how many triangles one workgroup of the compute rasterizer takes.
const RasterGroup = 128

// BakeCone bounds what the legacy path meshes.
type BakeCone struct {
	Apex   mgl32.Vec3
	Margin float32 // metres that the camera may move before the next rebuild
	Axis   mgl32.Vec3
	Cosine float32 // of the half angle
	Sine   float32
	_      [3]float32
}

// CullBallot is the verdict of one cull workgroup: a bit per patch and view.
type CullBallot struct {
	Counts [ViewCount]uint32
	Stride uint32 // 0, 1 or 2, for 1, 2 or 4 cells
	Bits   [ViewCount * CullGroup / 32]uint32
}
