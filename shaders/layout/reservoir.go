package layout

import "github.com/go-gl/mathgl/mgl32"

// WorkGroup is the side of a workgroup on the work grid.
const WorkGroup = 8

// WorkSurface is what a work pixel shows.
type WorkSurface struct {
	Depth  float32 // along the view axis
	Normal uint32  // octahedral
	Object uint32  // above AgeBits that count the frames it has been in view
	Pixel  uint32  // of the picture, where it was taken from: x, then y
}

// AgeBits is the width of a work surface's age.
const AgeBits = 8

// Why a work pixel has no history.
const (
	RejectNone    uint32 = 0
	RejectOutside uint32 = 1 // it was outside the picture
	RejectCovered uint32 = 2 // something closer hid it
	RejectSupport uint32 = 3 // it moved, and no surface of the history overlaps it
	RejectEdge    uint32 = 4 // nothing moved, but the jitter put its sample across an edge
	RejectReset   uint32 = 5 // there is no previous frame
)

// Link ties a work pixel to the previous frame.
type Link struct {
	At      mgl32.Vec2 // where its surface was, in work pixels
	Nearest int32      // the closest work pixel that showed the surface, or -1
	Flags   uint32
}

// The parts of a link's flags.
const (
	LinkRejection uint32 = 7       // mask of the rejection code
	LinkSpatial   uint32 = 1 << 3  // it spent spatial reuse on this frame
	LinkFirstTap  uint32 = 1 << 4  // and the next three: which pixels around At match
	LinkPressure         = 8       // where the byte of its tile's pressure starts
	LinkTrust            = 16      // and that of the denoiser's trust in its history
	LinkCalm      uint32 = 1 << 24 // no shadow's edge is near, so its merges need not trace what stands still
	LinkSource           = 25      // where the way to the pixel whose paths it takes starts: x + 1 and y + 1, in two bits each
)

// A work pixel has a reservoir and a light for each channel.
const (
	ChannelLamps   = 0 // all producers
	ChannelAmbient = 1 // the sky and the bounce
	Channels       = 2
)

// The ways in which a sample is taken to another surface or frame.
const (
	ShiftNone      uint32 = iota
	ShiftCone             // to the same place in the cone that a lamp fills
	ShiftCarry            // to the same point of its producer, wherever that is now
	ShiftDirection        // to the same direction
	ShiftReconnect        // to the same hit, with the Jacobian of its solid angle
	ShiftFrozen           // to the point of space where it was drawn
)

// Reservoir is one sample of a work pixel.
type Reservoir struct {
	Coordinate mgl32.Vec3
	Producer   uint32  // its row of the manifest, or the object that a bounce hit
	State      uint32  // domain, shift, confidence and support, from the low bits up
	Weight     float32 // W, whose expectation is one over the sample's density
	Target     float32 // what the sample is worth to its own surface, shadows included
	Emitted    uint32  // what the sky, a bounce or a frozen sample sends out, with a shared exponent
}

// Where the fields of a reservoir's state start. Confidence counts frames of
// candidates. Support is a segment's serial, or the normal at a bounce.
const (
	StateShift      = 4
	StateConfidence = 7
	StateSupport    = 12
)

// WorkLight is the light on a work pixel, packed by lib/light.glsl.
type WorkLight struct {
	Lamps   UVec4
	Ambient UVec4
}

// Fresh is what a work pixel found in one channel on this frame alone.
type Fresh struct {
	Light    uint32 // with a shared exponent
	Unshared uint32 // the part of it that no reservoir may hold
	Tint     uint32 // of its light after reuse
}

// Path is where a cosine ray ended, and what comes back along it.
type Path struct {
	Distance  float32
	Object    uint32
	Part      uint32 // the face or triangle that it hit, until its bounce puts the normal here
	Reflected uint32 // this and the glow have shared exponents
	Glow      uint32
}

// QueueGroup is how many entries of a queue one workgroup takes.
const QueueGroup = WorkGroup * WorkGroup

// Queue heads a list of work pixels, or of paths.
type Queue struct {
	Groups [3]uint32 // dispatches them
	Count  uint32
}

// The queues of work pixels that are planned on each frame. Each has room for the whole grid.
const (
	QueueSurfaces     = iota // show one. Nothing is written for the others
	QueueCasters             // have paths of their own
	QueueWary                // merge the producers' history through the whole scene
	QueueCalm                // merge it past only what moves
	QueueTurns               // merge a neighbour's reservoir of the producers
	QueueAmbientTurns        // merge a neighbour's ambient reservoir
	Queues
)

// Plan heads the work pixels of those queues.
type Plan struct {
	Queues [Queues]Queue
	Zenith float32 // what the sky's radiance there is worth
}

// QueueBinding is where a pass finds those queues.
const QueueBinding = 15

// Priorities is how many ranks the adaptive budget tells apart.
const Priorities = 512

// WorkCounts is how many work pixels have each rank on a frame.
type WorkCounts struct {
	Cutoff uint32 // the least priority that the adaptive budget reaches
	Ranked [Priorities]uint32
}

// RayCounts is how many rays a channel sent through the whole scene on a frame, in each step.
type RayCounts struct {
	Initial, Bounce, Temporal, Spatial uint32
}

// Tally is a frame's counts, for the host to read.
type Tally struct {
	Surface, Spatial uint32
	Rays             [Channels]RayCounts
}

// What may block the rays of a merge.
const (
	BlockersNone   uint32 = iota
	BlockersBodies        // those that move
	BlockersMovers        // the bodies and props that move
	BlockersAll
)

// BudgetWhole is the spatial budget at which every pixel spends.
const BudgetWhole uint32 = 1 << 16

// The bits of Sampling.Flags.
const (
	SamplingRestart    uint32 = 1 << iota // the previous frame's reservoirs and light are not to be read
	SamplingAdaptive                      // the budget follows the pressure
	SamplingTexel                         // reuse follows neither objects nor producers
	SamplingReused                        // the reservoirs were merged, and have tints
	SamplingRaw                           // the light is not averaged over time
	SamplingUnweighted                    // merges use no MIS, which biases them
	SamplingThrifty                       // settled pixels share paths, and calm ones spare rays
	SamplingExact                         // ambient light is merged as carefully as that of the producers
	SamplingEdgeBlind                     // pixels are calm at shadows' edges too, which blurs them
)

// Sampling is the push constants of the sampler's passes.
type Sampling struct {
	Flags      uint32
	Candidates int32
	Rays       int32 // fresh samples of this channel
	Taps       int32
	Confidence int32 // the cap
	Bounces    int32
	Budget     uint32 // out of BudgetWhole
	TurnShift  int32  // squares of 2^TurnShift work pixels take their turn together
	Stride     int32  // between a filter's taps
}

// What the debug pass shows.
const (
	ShowDisocclusion uint32 = iota
	ShowBudget
	ShowRejection
	ShowLighting
	ShowShift
	ShowDomain
	ShowConfidence
	ShowTrust
	ShowPressure
)
