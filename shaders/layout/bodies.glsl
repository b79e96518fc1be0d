// Code generated from layout/bodies.go by go generate. DO NOT EDIT.
#ifndef LAYOUT_BODIES_GLSL
#define LAYOUT_BODIES_GLSL

#include "lib/prelude.glsl"

// The bits of Body.Flags.
const uint BODY_MOVES = 1u;
const uint BODY_JOINTED = 2u; // its parts move against each other
const uint BODY_SEGMENT = 4u; // a tube's slot, which has no parts
const uint BODY_ALIVE = 8u; // on this frame
const uint BODY_ALIVE_BEFORE = 16u; // on the previous frame, with the same serial

// ClassBits is how many low bits of a label hold the class.
const int CLASS_BITS = 8;

// The kinds of parts.
const uint PART_BOX = 0u;
const uint PART_CONE = 1u; // with flat ends
const uint PART_ROUND_CONE = 2u; // the hull of two spheres

// ShadowSlices is how many workgroups share one body's shadow in one cascade.
const int SHADOW_SLICES = 16;

// LeastTubeWidth is the width, in pixels, that thinner tubes are drawn with.
const float LEAST_TUBE_WIDTH = 1.0;

// Body is a shape or a tube's slot, in its present and previous pose.
struct Body {
    ivec3 centre; // in PlaceUnit
    uint flags;
    vec4 rotation; // quaternion, world from body
    vec4 rotationBefore;
    vec3 shift; // of the centre since the previous frame
    float luminance;
    vec3 halfSize; // of a box in body space that holds every pose
    uint label; // its id above its class
    vec3 albedo; // of its main part, or the colour of a segment's start
    int firstPart;
    vec3 endColor; // of a segment
    int parts;
    vec3 reach; // from a segment's centre to its end
    float radius; // of a segment
    vec3 reachBefore;
    uint serial; // the low bits of a segment's
    float tubeLength; // of the whole tube that a segment is in
    float pad0[3];
};

// Part is one convex piece of a body. In its own space it stands along Y.
struct Part {
    ivec3 centre; // of its body, in PlaceUnit
    uint kind;
    // Rows are those of the affine map to its space from an offset from Centre:
    // three for this frame, then three for the previous one.
    vec4 rows[6];
    // Wall is a box's half width and half depth, or a cone's radius at y = 0
    // and its growth with y; then the least and greatest y of either.
    vec4 wall;
    vec3 ends; // a round cone's spheres: y of the upper, radius of the lower and the upper
    uint name; // its body's index above FaceBits of its own number there
    vec3 albedo;
    float pad0;
};

// BodyNode is a node of a tree in depth-first order, so that rays need no stack.
struct BodyNode {
    vec3 low; // from BodySet.Anchor
    int skip; // the next node when this one is missed
    vec3 high;
    int leaf; // a part's index, or a segment's among the bodies; -1 in an inner node
};

// BodySet heads the nodes: those over parts, then those over segments.
struct BodySet {
    ivec3 anchor; // in PlaceUnit
    int solidNodes;
    int nodes;
    int stillNodes; // the first of them are over the parts that stand still
    int pad0[2];
};

#endif
