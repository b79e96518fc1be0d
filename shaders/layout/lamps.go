package layout

import "github.com/go-gl/mathgl/mgl32"

// The domains that a sample can lie in. Those before the sky have producers.
const (
	DomainNone     uint32 = iota
	DomainPoint           // a point lamp, with no coordinate
	DomainSphere          // a sphere lamp: a polar coordinate in the cone that it fills
	DomainSpot            // either of those, shining into a cone
	DomainTube            // a segment: the shares along and across it
	DomainBody            // a glowing body: a point on its hull, in its own space
	DomainTriangle        // an emissive triangle: barycentric coordinates
	DomainSky             // a direction
	DomainBounce          // the point that a ray hit, in its object's space
)

// Producer is a row of the manifest: something that gives light. Its index is its id.
type Producer struct {
	Place     IVec3      // in PlaceUnit
	Radius    float32    // of a lamp, or of a sphere around anything else
	Intensity mgl32.Vec3 // cd: a triangle's along its normal, a tube's or a body's on average
	Tickets   uint32     // how many of the light grid's tickets name it
	Axis      mgl32.Vec3 // a spot's aim or a triangle's normal
	Cone      float32    // 1 - cos of half a spot's angle; negative for a triangle; else 0
	Domain    uint32
	Source    int32  // its body or prop; a flock's first producer
	Detail    int32  // the word of a triangle's corners in the light grid; a flock's size
	Fade      uint32 // two halves, 0 for none: a lamp's range in metres, and the share of Cone that is penumbra
}

// Manifest heads the rows. They are the producers that roam, the lamps, the rest
// of those that are refreshed on each frame, the still triangles, and then a row
// for each flock of roamers.
type Manifest struct {
	Count        int32 // of producers
	Cap          int32 // samples of those from here on are never reused
	Roamers      int32
	Flocks       int32
	FirstLamp    int32
	Lamps        int32
	SampledProps int32   // cosine rays alone find the glow of props from here on
	GlowReach    float32 // metres beyond which they find no glow that samples do not carry
}

// Rows is a run of the manifest.
type Rows struct {
	First, Count int32
}

// MaxFlocks is the most groups that the roamers are divided into.
const MaxFlocks = 32

// FlockCandidates is how many roamers one resampling weighs: one batch of lib/lightgrid.glsl.
const FlockCandidates = 4

// LightGrid heads the words of the light grid: its quadtree, its tickets, and
// the corners of the models' emissive triangles. A positive node is the index
// of its four children; any other is minus the number of its cut.
type LightGrid struct {
	Centre    IVec3   // in PlaceUnit
	Side      float32 // of the root cell, in metres
	TicketsAt int32   // the word of the first ticket
	_         [3]int32
}

// CutSize is how many clusters a cell of the light grid divides the lamps into.
const CutSize = 32

// MaxCandidates is the most producers that one resampling draws from the grid.
const MaxCandidates = 16

// Cluster is one of a cut's runs of tickets. It starts where the one before ends.
type Cluster struct {
	End    uint32  // one past its last ticket
	Chance float32 // of drawing from this cluster or an earlier one
}
