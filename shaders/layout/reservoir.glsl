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

// The domains that a sample can lie in.
const uint DOMAIN_NONE = 0u;
const uint DOMAIN_POINT = 1u; // a point lamp, with no coordinate
const uint DOMAIN_SPHERE = 2u; // a sphere lamp; the coordinate is polar, in the cone that it fills

// BudgetWhole is the spatial budget at which every pixel spends.
const uint BUDGET_WHOLE = 65536u;

// What the debug pass shows.
const uint SHOW_DISOCCLUSION = 0u;
const uint SHOW_BUDGET = 1u;
const uint SHOW_REJECTION = 2u;
const uint SHOW_LIGHTING = 3u;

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

// Reservoir is one work pixel's sample of the lamps.
struct Reservoir {
    vec3 coordinate;
    uint producer;
    uint domain;
    float weight; // W, whose expectation is one over the sample's density
    float target; // brightness that the sample gives its own surface, shadows included
    float confidence; // in frames of candidates
};

// WorkLight is the light on a work pixel, packed by lib/light.glsl.
struct WorkLight {
    uvec4 lamps;
    uvec4 ambient;
};

// WorkCounts is what the passes count on a frame, in work pixels.
struct WorkCounts {
    uint surface;
    uint spatial;
};

// Sampling is the push constants of the sampler's passes.
struct Sampling {
    int candidates;
    int bounces;
    uint budget; // out of BudgetWhole
    int turnShift; // squares of 2^TurnShift work pixels take their turn together
    uint restart; // the reservoirs and light of the previous frame are not to be read
    uint unshadowed; // leaves shadows out of the MIS weights, which biases them
    int stride; // between a filter's taps
};

#endif
