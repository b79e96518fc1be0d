package layout

import "github.com/go-gl/mathgl/mgl32"

// ClusterBits is how many bits number a triangle in its cluster.
const (
	ClusterBits      = 5
	ClusterTriangles = 1 << ClusterBits
)

// PropLods is the most levels of detail that a model has.
const PropLods = 6

// PropSet heads the instances.
type PropSet struct {
	Anchor IVec3   // in PlaceUnit; the top level's boxes are counted from it
	Laden  float32 // the share of their full load of snow that props above the snow line bear
	Line   float32 // the elevation below which they shed it, in PlaceUnit
	// Instances from FirstPart on may be parts of others, whose numbers are words from Owners on.
	FirstPart     int32
	Parts, Owners uint32
	// Instances from FirstPaged on come in pages, and each has a PagedProp, from PagedProps on.
	FirstPaged        int32
	Paged, PagedProps uint32
	Sight             float32 // a factor on where they end
}

// PagedProp is what an instance that comes in pages has beside its pose.
type PagedProp struct {
	Number uint32  // in the id AOV
	End    float32 // how far from the camera it is drawn, in metres
}

// A triangle's fourth word holds its material, and these bits.
const (
	SnowTriangle     uint32 = 1 << 31 // it is left out where no snow lies
	TwoSidedTriangle uint32 = 1 << 30
	HoledTriangle    uint32 = 1 << 29 // its mask leaves some of it undrawn
	SheerTriangle    uint32 = 1 << 28 // its mask lets some light through
	MaterialBits     uint32 = 1<<28 - 1
)

// The switches of lib/props.glsl, which are off unless a scene needs them.
const (
	SwitchImports uint32 = 1 // it has models from files
	SwitchMasks   uint32 = 2 // some of their triangles have masks
)

// Instance places a model.
type Instance struct {
	Place    IVec3 // in PlaceUnit
	Model    uint32
	Rotation mgl32.Vec4 // quaternion, world from model
	Scale    mgl32.Vec3
	Tag      uint32 // class << InstanceBits | the instance that holds its previous pose
}

// InstanceBits is how many bits number an instance.
const InstanceBits = 24

// PropLod is one level of detail of a model.
type PropLod struct {
	Root         uint32 // its record
	FirstCluster uint32
	Clusters     uint32
	Error        float32 // metres; infinite if the model lacks this level
}

// PropModel is what instances share.
type PropModel struct {
	Sphere mgl32.Vec4 // centre and radius
	Lods   [PropLods]PropLod
}

// PropCluster is a run of triangles that is culled as one.
type PropCluster struct {
	Sphere mgl32.Vec4
	Run    uint32 // first triangle << ClusterBits | count - 1
	_      [3]uint32
}

// SinkUnit is in metres.
const SinkUnit = 1.0 / 8192

// PropVertex is a corner that triangles share.
type PropVertex struct {
	Position mgl32.Vec3
	Color    uint32 // sRGB codes
	UV       mgl32.Vec2
	Normal   UVec2 // three snorm16, and how far the vertex sinks with the snow, in SinkUnit
}

// PropMaterial is a Lambertian surface that may glow.
type PropMaterial struct {
	Color    mgl32.Vec3
	Texels   uint32 // where its texture's mips start, one after another
	Emission mgl32.Vec3
	Size     uint32 // height << 16 | width; 0 without a texture
	Thawed   uint32 // the material that it turns into as its snow goes, or 0
	Finish   uint32 // of an imported material, or 0
	_        [2]uint32
}

// The maps of a finish.
const (
	MapColor = iota
	MapGlow
	MapGloss
	MapNormal
	MapMask
	PropMaps
)

// The ways to wrap, as mesh.Wrap numbers them.
const (
	WrapRepeat uint32 = 0
	WrapMirror uint32 = 2
)

// As in package mesh.
const (
	PaneArea        = 0.25
	MostQuarterings = 4
)

// PropMap is a mesh.Map.
type PropMap struct {
	U        mgl32.Vec3
	Texels   uint32
	V        mgl32.Vec3
	Size     uint32 // as in PropMaterial
	Wrap     UVec2
	SecondUV uint32 // 1 if it takes the UV of the vertex after each corner's own
	Nearest  uint32
}

// PropFinish is a mesh.Finish, and the mesh.Cover of its model.
type PropFinish struct {
	Maps                     [PropMaps]PropMap
	Bias, Gain, Seen, Shadow float32
	Channel, Unsampled       uint32
	Metallic, Roughness      float32
	CoverCorner              mgl32.Vec2
	CoverSize                IVec2
	CoverCell                float32
	Heights                  uint32 // the word of the first
	Bumpiness                float32
	Tree                     uint32
}

// PropLoad heads the draw lists.
type PropLoad struct {
	Bias uint32 // in use
	_    uint32
}
