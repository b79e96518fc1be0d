// One workgroup starts a frame: it empties the counts and the queues, and looks up what all pixels would.
#version 460
#include "lib/lamps.glsl"
#include "lib/sky.glsl"
#include "layout/reservoir.glsl"

const int LANES = 64;

layout(local_size_x = LANES) in;
layout(push_constant) uniform SamplingBlock { Sampling sampling; }; // of the ambient channel
layout(binding = 0) writeonly buffer CountBlock { WorkCounts counts; };
layout(binding = 1) writeonly buffer LampRayBlock { RayCounts lampRays; };
layout(binding = 2) writeonly buffer AmbientRayBlock { RayCounts ambientRays; };
layout(binding = 3) writeonly buffer PlanBlock { Plan plan; };
layout(binding = 4) writeonly buffer HitBlock { Queue hits; };

void main() {
    int lane = int(gl_LocalInvocationIndex);
    for (int i = lane; i < PRIORITIES; i += LANES) counts.ranked[i] = 0u;
    // A caster's paths lie along the third axis.
    if (lane < QUEUES) plan.queues[lane] = Queue(uint[](0u, 0u, lane == QUEUE_CASTERS ? uint(sampling.rays) : 1u), 0u);
    if (lane > 0) return;
    plan.zenith = worth(skyRadiance(vec3(0, 1, 0)));
    lampRays = ambientRays = RayCounts(0u, 0u, 0u, 0u);
    hits = Queue(uint[](0u, 0u, 1u), 0u);
}
