// One invocation traces one given ray, for tests and benchmarks.
#version 460
#include "layout/probe.glsl"

uint steps[STEP_KINDS];
#define COUNT(step) steps[step]++
#include "lib/finish.glsl"
#include "trace/trace.glsl"

layout(local_size_x = 64) in;

layout(constant_id = 0) const uint PROBE = 0u;

layout(binding = 0) readonly buffer RayBlock { ProbeRay rays[]; };
layout(binding = 1) writeonly buffer HitBlock { ProbeHit hits[]; };

void main() {
    uint i = gl_GlobalInvocationID.x;
    if (i >= rays.length()) return;
    ProbeRay ray = rays[i];
    [[unroll]] for (int kind = 0; kind < STEP_KINDS; kind++) steps[kind] = 0u;
    if (PROBE == PROBE_PROPS) {
        PropHit hit = traceProps(ray.origin, ray.direction, ray.end, RAY_END, false);
        hits[i] = ProbeHit(hit.t, hit.instance < 0 ? OBJECT_SKY : OBJECT_PROPS + uint(hit.instance), steps);
    } else if (PROBE == PROBE_SURFACE) {
        Ray traced = sightRay(ray.origin, ray.direction);
        Hit hit = trace(traced, SHARP);
        Surface s = surfaceAt(traced, hit);
        hits[i] = ProbeHit(distance(s.position, ray.origin), s.object, steps);
    } else if (PROBE == PROBE_DIFFUSE) {
        Ray traced = sightRay(ray.origin, ray.direction);
        Hit hit = trace(traced, DIFFUSE);
        hits[i] = ProbeHit(hit.t, hit.object, steps);
    } else if (PROBE == PROBE_SHADOW || PROBE == PROBE_MOVERS || PROBE == PROBE_MOVERS_BEFORE) {
        bool blocked = isBlocked(Ray(ray.origin, ray.direction, ray.end, 0.0, PROBE == PROBE_MOVERS_BEFORE), SHARP, PROBE != PROBE_SHADOW);
        hits[i] = ProbeHit(0.0, blocked ? OBJECT_SNOW : OBJECT_SKY, steps);
    } else {
        Surface s = snowSurface(ray.origin);
        s.exposure = ray.end;
        Finish finish = finishOf(s, -normalize(s.position), ray.direction);
        vec3 colour = PROBE == PROBE_SUN_FINISH ? finish.sun : finish.gain * s.albedo;
        hits[i] = ProbeHit(max(colour.r, max(colour.g, colour.b)), s.object, steps);
    }
}
