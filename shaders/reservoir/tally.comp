// One invocation hands a frame's counts to the host.
#version 460
#include "layout/reservoir.glsl"

layout(local_size_x = 1) in;
layout(binding = 0) readonly buffer PlanBlock { Plan plan; };
layout(binding = 1) readonly buffer LampRayBlock { RayCounts lampRays; };
layout(binding = 2) readonly buffer AmbientRayBlock { RayCounts ambientRays; };
layout(binding = 3) writeonly buffer TallyBlock { Tally tally; };

void main() {
    tally = Tally(plan.queues[QUEUE_SURFACES].count, plan.queues[QUEUE_TURNS].count, RayCounts[](lampRays, ambientRays));
}
