// Code generated from layout/bodies.go by go generate. DO NOT EDIT.
#ifndef LAYOUT_BODIES_GLSL
#define LAYOUT_BODIES_GLSL

#include "lib/prelude.glsl"

// The shapes of bodies.
const uint SHAPE_BOX = 0u;
const uint SHAPE_SPHERE = 1u;

// ShadowSlices is how many workgroups share one body's shadow in one cascade.
const int SHADOW_SLICES = 16;

// Body is a shape in its present and previous pose.
struct Body {
    ivec3 centre; // in PlaceUnit
    uint shape;
    vec4 rotation; // quaternion, world from body
    vec3 halfSize;
    float pad0;
    vec3 albedo;
    float luminance;
    vec3 shift; // of the centre since the previous frame
    uint moving;
    vec4 rotationBefore;
};

// BodyNode is a node of the tree over bodies that stand still, in depth-first
// order, so that rays need no stack.
struct BodyNode {
    vec3 low; // from BodySet.Anchor
    int skip; // the next node when this one is missed
    vec3 high;
    int body; // in a leaf; otherwise -1
};

// BodySet heads the tree. The nodes of moving bodies follow those of the rest.
struct BodySet {
    ivec3 anchor; // in PlaceUnit
    int nodes;
};

#endif
