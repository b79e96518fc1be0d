// Code generated from layout/reservoir.go by go generate. DO NOT EDIT.
#ifndef LAYOUT_RESERVOIR_GLSL
#define LAYOUT_RESERVOIR_GLSL

#include "lib/prelude.glsl"

// WorkGroup is the side of a workgroup on the work grid.
const int WORK_GROUP = 8;

// AgeBits is the width of a work surface's age.
const int AGE_BITS = 8;

// Why a work pixel has no history.
const uint REJECT_NONE = 0u;
const uint REJECT_OUTSIDE = 1u; // it was outside the picture
const uint REJECT_COVERED = 2u; // something closer hid it
const uint REJECT_SUPPORT = 3u; // it moved, and no surface of the history overlaps it
const uint REJECT_EDGE = 4u; // nothing moved, but the jitter put its sample across an edge
const uint REJECT_RESET = 5u; // there is no previous frame

// The parts of a link's flags.
const uint LINK_REJECTION = 7u; // mask of the rejection code
const uint LINK_SPATIAL = 8u; // it spent spatial reuse on this frame
const uint LINK_FIRST_TAP = 16u; // and the next three: which pixels around At match
const int LINK_PRESSURE = 8; // where the byte of its tile's pressure starts
const int LINK_TRUST = 16; // and that of the denoiser's trust in its history
const uint LINK_CALM = 16777216u; // no shadow's edge is near, so its merges need not trace what stands still
const int LINK_SOURCE = 25; // where the way to the pixel whose paths it takes starts: x + 1 and y + 1, in two bits each

// A work pixel has a reservoir and a light for each channel.
const int CHANNEL_LAMPS = 0; // all producers
const int CHANNEL_AMBIENT = 1; // the sky and the bounce
const int CHANNELS = 2;

// The ways in which a sample is taken to another surface or frame.
const uint SHIFT_NONE = 0u;
const uint SHIFT_CONE = 1u; // to the same place in the cone that a lamp fills
const uint SHIFT_CARRY = 2u; // to the same point of its producer, wherever that is now
const uint SHIFT_DIRECTION = 3u; // to the same direction
const uint SHIFT_RECONNECT = 4u; // to the same hit, with the Jacobian of its solid angle
const uint SHIFT_FROZEN = 5u; // to the point of space where it was drawn

// Where the fields of a reservoir's state start. Confidence counts frames of
// candidates. Support is a segment's serial, or the normal at a bounce.
const int STATE_SHIFT = 4;
const int STATE_CONFIDENCE = 7;
const int STATE_SUPPORT = 12;

// QueueGroup is how many entries of a queue one workgroup takes.
const int QUEUE_GROUP = 64;

// The queues of work pixels that are planned on each frame. Each has room for the whole grid.
const int QUEUE_SURFACES = 0; // show one. Nothing is written for the others
const int QUEUE_CASTERS = 1; // have paths of their own
const int QUEUE_WARY = 2; // merge the producers' history through the whole scene
const int QUEUE_CALM = 3; // merge it past only what moves
const int QUEUE_TURNS = 4; // merge a neighbour's reservoir of the producers
const int QUEUE_AMBIENT_TURNS = 5; // merge a neighbour's ambient reservoir
const int QUEUES = 6;

// QueueBinding is where a pass finds those queues.
const int QUEUE_BINDING = 15;

// Priorities is how many ranks the adaptive budget tells apart.
const int PRIORITIES = 512;

// What may block the rays of a merge.
const uint BLOCKERS_NONE = 0u;
const uint BLOCKERS_BODIES = 1u; // those that move
const uint BLOCKERS_MOVERS = 2u; // the bodies and props that move
const uint BLOCKERS_ALL = 3u;

// BudgetWhole is the spatial budget at which every pixel spends.
const uint BUDGET_WHOLE = 65536u;

// The bits of Sampling.Flags.
const uint SAMPLING_RESTART = 1u; // the previous frame's reservoirs and light are not to be read
const uint SAMPLING_ADAPTIVE = 2u; // the budget follows the pressure
const uint SAMPLING_TEXEL = 4u; // reuse follows neither objects nor producers
const uint SAMPLING_REUSED = 8u; // the reservoirs were merged, and have tints
const uint SAMPLING_RAW = 16u; // the light is not averaged over time
const uint SAMPLING_UNWEIGHTED = 32u; // merges use no MIS, which biases them
const uint SAMPLING_THRIFTY = 64u; // settled pixels share paths, and calm ones spare rays
const uint SAMPLING_EXACT = 128u; // ambient light is merged as carefully as that of the producers
const uint SAMPLING_EDGE_BLIND = 256u; // pixels are calm at shadows' edges too, which blurs them

// What the debug pass shows.
const uint SHOW_DISOCCLUSION = 0u;
const uint SHOW_BUDGET = 1u;
const uint SHOW_REJECTION = 2u;
const uint SHOW_LIGHTING = 3u;
const uint SHOW_SHIFT = 4u;
const uint SHOW_DOMAIN = 5u;
const uint SHOW_CONFIDENCE = 6u;
const uint SHOW_TRUST = 7u;
const uint SHOW_PRESSURE = 8u;

// WorkSurface is what a work pixel shows.
struct WorkSurface {
    float depth; // along the view axis
    uint normal; // octahedral
    uint object; // above AgeBits that count the frames it has been in view
    uint pixel; // of the picture, where it was taken from: x, then y
};

// Link ties a work pixel to the previous frame.
struct Link {
    vec2 at; // where its surface was, in work pixels
    int nearest; // the closest work pixel that showed the surface, or -1
    uint flags;
};

// Reservoir is one sample of a work pixel.
struct Reservoir {
    vec3 coordinate;
    uint producer; // its row of the manifest, or the object that a bounce hit
    uint state; // domain, shift, confidence and support, from the low bits up
    float weight; // W, whose expectation is one over the sample's density
    float target; // what the sample is worth to its own surface, shadows included
    uint emitted; // what the sky, a bounce or a frozen sample sends out, with a shared exponent
};

// WorkLight is the light on a work pixel, packed by lib/light.glsl.
struct WorkLight {
    uvec4 lamps;
    uvec4 ambient;
};

// Fresh is what a work pixel found in one channel on this frame alone.
struct Fresh {
    uint light; // with a shared exponent
    uint unshared; // the part of it that no reservoir may hold
    uint tint; // of its light after reuse
};

// Path is where a cosine ray ended, and what comes back along it.
struct Path {
    float distance;
    uint object;
    uint part; // the face or triangle that it hit, until its bounce puts the normal here
    uint reflected; // this and the glow have shared exponents
    uint glow;
};

// Queue heads a list of work pixels, or of paths.
struct Queue {
    uint groups[3]; // dispatches them
    uint count;
};

// Plan heads the work pixels of those queues.
struct Plan {
    Queue queues[6];
    float zenith; // what the sky's radiance there is worth
};

// WorkCounts is how many work pixels have each rank on a frame.
struct WorkCounts {
    uint cutoff; // the least priority that the adaptive budget reaches
    uint ranked[512];
};

// RayCounts is how many rays a channel sent through the whole scene on a frame, in each step.
struct RayCounts {
    uint initial;
    uint bounce;
    uint temporal;
    uint spatial;
};

// Tally is a frame's counts, for the host to read.
struct Tally {
    uint surface;
    uint spatial;
    RayCounts rays[2];
};

// Sampling is the push constants of the sampler's passes.
struct Sampling {
    uint flags;
    int candidates;
    int rays; // fresh samples of this channel
    int taps;
    int confidence; // the cap
    int bounces;
    uint budget; // out of BudgetWhole
    int turnShift; // squares of 2^TurnShift work pixels take their turn together
    int stride; // between a filter's taps
};

#endif
