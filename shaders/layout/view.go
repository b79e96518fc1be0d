package layout

import "github.com/go-gl/mathgl/mgl32"

// Where the shared includes bind. Bindings below these belong to the pass.
const (
	ViewBinding       = 16
	SnowBinding       = 17
	BodiesBinding     = 23
	LampsBinding      = 26
	CascadesBinding   = 33
	VisibilityBinding = 35
	LightingBinding   = 36
	PropsBinding      = 40
)

// The rasterized views: the camera's, then the sun's cascades.
const (
	CascadeCount = 4
	ViewCount    = 1 + CascadeCount
)

// NearPlane is the least depth that is drawn, in metres. Depth is stored
// reversed, as NearPlane over the distance along the view axis.
const NearPlane = 0.05

// PlaceUnit is the step of fixed-point world positions, in metres. An int32
// then reaches 524 km from the origin.
const PlaceUnit = 1.0 / 4096

// A visibility word names what a pixel shows: a draw list index above a
// triangle number, with PropBit if the list is the props', or BodyBit and a
// body's index above the number of its part.
const (
	TriangleBits        = 7
	FaceBits            = 6
	BodyBit      uint32 = 1 << 31
	PropBit      uint32 = 1 << 30
)

// Objects have numbers that last from frame to frame. Body i is
// ObjectBodies + i, and prop i is ObjectProps + i.
const (
	ObjectSky    uint32 = 0
	ObjectSnow   uint32 = 1
	ObjectBodies uint32 = 2
	ObjectProps  uint32 = 1 << 17
)

// Lens turns pixels into directions and back.
type Lens struct {
	Right   mgl32.Vec3
	TanX    float32 // of half the horizontal field of view
	Up      mgl32.Vec3
	TanY    float32
	Forward mgl32.Vec3
	_       float32
	Jitter  mgl32.Vec2 // where in each pixel the sample lies, from its centre
	_       mgl32.Vec2
}

// View describes one frame. Shader space has the world's axes, in metres, with
// the eye at its origin and the Earth flat.
type View struct {
	ClipFromWorld [ViewCount]mgl32.Mat4
	CullFromWorld [ViewCount]mgl32.Mat4 // the same, with a margin, or frozen
	Lens          Lens
	Before        Lens // on the previous frame
	Eye           IVec3
	Frame         uint32
	EyeRest       mgl32.Vec3 // what Eye, in PlaceUnit, leaves over, in metres
	Seed          uint32
	EyeShift      mgl32.Vec3 // the eye's move since the previous frame
	Curvature     float32    // drop per square metre of horizontal distance
	LodEye        mgl32.Vec3 // of the camera that chooses detail
	LodAngle      float32    // the error that a prop may show from there, in radians
	CascadeRadii  mgl32.Vec4
	Size          IVec2 // of the picture
	Grid          IVec2 // of the work grid
	CascadeSize   int32
	Views         int32  // how many are drawn: 1 when there is no sun
	HasHistory    uint32 // 0 on the first frame after a reset
	Clay          uint32
}
