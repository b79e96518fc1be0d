// Code generated from layout/probe.go by go generate. DO NOT EDIT.
#ifndef LAYOUT_PROBE_GLSL
#define LAYOUT_PROBE_GLSL

#include "lib/prelude.glsl"

// What trace/probe.comp asks of its rays.
const uint PROBE_PROPS = 0u;
const uint PROBE_SURFACE = 1u;
const uint PROBE_SHADOW = 2u;
const uint PROBE_MOVERS = 3u; // a shadow ray that only what moves can block
const uint PROBE_MOVERS_BEFORE = 4u; // the same on the previous frame
const uint PROBE_DIFFUSE = 5u; // a cosine ray

// For these two the origin is on the snow, the direction is towards the sun,
// and the end is the snow's exposure. The distance that comes back is the
// most in any channel: radiance per lux, or the albedo under other light.
const uint PROBE_SUN_FINISH = 6u;
const uint PROBE_FINISH = 7u;

// The kinds of steps that a ray takes.
const int STEP_RECORD = 0; // of the props' BVH
const int STEP_PAIR = 1; // those of them that test triangles
const int STEP_INSTANCE = 2; // those that enter an instance
const int STEP_SNOW = 3;
const int STEP_CELL = 4; // those of them that test triangles
const int STEP_LEVEL = 5; // onto another level of snow
const int STEP_BODY = 6; // a box of the bodies' tree
const int STEP_PART = 7;
const int STEP_KINDS = 8;

// ProbeRay is a ray in shader space, with a unit direction.
struct ProbeRay {
    vec3 origin;
    float end;
    vec3 direction;
    float pad0;
};

// ProbeHit is what a ray met. A shadow ray that is blocked gives ObjectSnow.
struct ProbeHit {
    float distance;
    uint object;
    uint steps[8];
};

#endif
