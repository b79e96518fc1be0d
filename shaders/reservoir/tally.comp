// One invocation hands a frame's counts to the host.
#version 460
#include "layout/reservoir.glsl"

layout(local_size_x = 1) in;
layout(binding = 0) readonly buffer CountBlock { WorkCounts counts; };
layout(binding = 1) readonly buffer LampRayBlock { RayCounts lampRays; };
layout(binding = 2) readonly buffer AmbientRayBlock { RayCounts ambientRays; };
layout(binding = 3) writeonly buffer TallyBlock { Tally tally; };

void main() {
    tally = Tally(counts.surface, counts.spatial, RayCounts[](lampRays, ambientRays));
}
