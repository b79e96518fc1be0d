package layout

import "github.com/go-gl/mathgl/mgl32"

// Lamp is a row of the producer manifest. Its index is its producer id.
type Lamp struct {
	Place     IVec3 // in PlaceUnit
	Radius    float32
	Intensity mgl32.Vec3 // cd
	Tickets   uint32     // how many of the light grid's tickets name it
}

// LampSet heads the manifest.
type LampSet struct {
	Count int32
	_     [3]int32
}

// LightGrid heads the words of the light grid: its quadtree, then its tickets.
// A positive node is the index of its four children; any other is minus the
// number of its cut.
type LightGrid struct {
	Centre    IVec3   // in PlaceUnit
	Side      float32 // of the root cell, in metres
	TicketsAt int32   // the word of the first ticket
	_         [3]int32
}

// CutSize is how many clusters a cell of the light grid divides the lamps into.
const CutSize = 32

// MaxCandidates is the most lamps that one resampling weighs.
const MaxCandidates = 16

// Cluster is one of a cut's runs of tickets. It starts where the one before ends.
type Cluster struct {
	End    uint32  // one past its last ticket
	Chance float32 // of drawing from this cluster or an earlier one
}

// GlareUnit is the step of the integer sums that lamps are drawn into, in cd/m².
const GlareUnit = 1.0 / (1 << 20)

// GlareWords is the size of a pixel's sums: 64 bits for each channel.
const GlareWords = 6
