// One invocation traces one listed ray, and does nothing else.
#version 460
#include "layout/probe.glsl"
#include "layout/rates.glsl"
#include "trace/trace.glsl"

layout(local_size_x = 64) in;
layout(constant_id = 0) const uint KIND = 0u;
layout(binding = 0) readonly buffer RayBlock {
    RateList list;
    ProbeRay rays[];
};
layout(binding = 1) writeonly buffer AnswerBlock { uint answers[]; };

void main() {
    uint i = gl_GlobalInvocationID.x;
    if (i >= list.count) return;
    if (KIND == RATE_SHADOW) {
        answers[i] = uint(occluded(rays[i].origin, rays[i].direction, rays[i].end, SHARP));
    } else {
        Ray ray = sightRay(rays[i].origin, rays[i].direction);
        answers[i] = trace(ray, DIFFUSE).object;
    }
}
