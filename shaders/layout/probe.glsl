// Code generated from layout/probe.go by go generate. DO NOT EDIT.
#ifndef LAYOUT_PROBE_GLSL
#define LAYOUT_PROBE_GLSL

#include "lib/prelude.glsl"

// What trace/probe.comp asks of its rays.
const uint PROBE_PROPS = 0u;
const uint PROBE_SURFACE = 1u;
const uint PROBE_SHADOW = 2u;
const uint PROBE_MOVERS = 3u; // a shadow ray that only what moves can block

// For these two the origin is on the snow, the direction is towards the sun,
// and the end is the snow's exposure. The distance that comes back is the
// most in any channel: radiance per lux, or the albedo under other light.
const uint PROBE_SUN_FINISH = 4u;
const uint PROBE_FINISH = 5u;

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
};

#endif
