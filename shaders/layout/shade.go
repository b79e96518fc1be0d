package layout

// RadianceBytes is the size of a pixel as lib/radiance.glsl packs it.
const RadianceBytes = 8

// The picture is shaded in blocks, each by the shaders of what it shows. A block is
// what lavapipe runs as one, and it can skip no code within a shader.
const (
	BlockWidth  = 4
	BlockHeight = 2
	ShadeGroup  = 64 // invocations
)

// What a block may show. One that may show the cloud round the terrain has its sky drawn with that.
const (
	ShowsSnow = iota
	ShowsObjects
	ShowsSky
	ShowsCloud
	BlockLists
)

// BlockParams is the same for all that write or read the lists.
type BlockParams struct {
	Room    uint32 // of each list
	Columns uint32 // of workgroups, so that the rows stay within what every device can dispatch
}

// BlendRows is how many pixels of a column one invocation blends into the history.
const BlendRows = 4

// ShadeParams steers the blend of a frame into its history.
type ShadeParams struct {
	Size  IVec2  // of the history
	Alone uint32 // 1 leaves the history out
	_     uint32
}

// What mean.comp does.
const (
	MeanStart uint32 = iota // the mean becomes the picture's frame
	MeanAdd                 // that frame joins it
	MeanShow                // the picture becomes the mean
)

// The views that inspect.comp draws.
const (
	InspectLevel uint32 = iota
	InspectStride
	InspectMorph
	InspectBuilt
	InspectCascade
	InspectWireframe
	InspectNormal
	InspectSun
)

// The views that map.comp draws.
const (
	MapSnowDepth uint32 = iota
	MapSlope
	MapContours
)

// MapKeys is the most keys in a map's legend.
const MapKeys = 8

// MapParams hands a view's legend to map.comp.
type MapParams struct {
	Map    uint32
	Keys   int32
	Colors [MapKeys]uint32 // sRGB codes, red in the low byte
	Values [MapKeys]float32
}

// The planes that aov.comp writes.
const (
	PlaneDepth uint32 = iota
	PlaneNormal
	PlaneMotion
	PlaneAlbedo
	PlaneSnow
	PlaneRadiance
)

// PlaneParams asks for one plane.
type PlaneParams struct {
	Plane    uint32
	Channels uint32
}

// CascadeDepth is how many radii of depth a cascade holds on each side of its centre.
const CascadeDepth = 2.0
