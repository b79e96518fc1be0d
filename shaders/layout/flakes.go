package layout

import "github.com/go-gl/mathgl/mgl32"

const (
	// FlakeLayers is how many lattices of flakes surround the camera, each
	// twice as coarse as the one before.
	FlakeLayers = 5
	// FlakeSide is how many cells of a lattice are visited along each axis.
	FlakeSide = 40
	// FlakeGroup is the size of a workgroup.
	FlakeGroup = 32
	// FlakeVisits is how many cells an invocation visits. Few of those are in view.
	FlakeVisits = 8
	// FlakeLamps is the most lamps that light the flakes.
	FlakeLamps = 64
	// FlakeCycle is the time after which all fluttering repeats, in seconds.
	FlakeCycle = 64.0
	// FlakeCoverSteps is a whole pixel's cover in the integer sums.
	FlakeCoverSteps = 65536.0
)

// FlakeLayer is a lattice that drifts with the wind, and has at most one flake in each cell.
type FlakeLayer struct {
	Cell     IVec3      // that the eye is in
	Pitch    float32    // the side of a cell, m
	Within   mgl32.Vec3 // where in that cell the eye is, 0 to 1
	_        uint32
	Velocity mgl32.Vec3 // m/s
	_        uint32
}

// FlakeLamp is a lamp near the camera.
type FlakeLamp struct {
	Position  mgl32.Vec3 // from the eye
	Radius    float32
	Intensity mgl32.Vec3 // cd
	Opening   float32    // the cosine of half its cone
	Aim       mgl32.Vec3 // zero if it shines all round
	_         uint32
}

// Flurry is the falling snow on one frame.
type Flurry struct {
	Layers    [FlakeLayers]FlakeLayer
	Lamps     [FlakeLamps]FlakeLamp
	LampCount int32
	Filled    float32 // the share of cells that have a flake
	Phase     float32 // the time, as a share of FlakeCycle
	Unit      float32 // the step of the integer sums, in cd/m²
}
