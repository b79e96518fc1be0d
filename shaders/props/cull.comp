// One invocation judges one part for every view, and its workgroup tallies the
// clusters that pass.
#version 460
#include "props/judge.glsl"

layout(local_size_x = PROP_GROUP) in;

layout(binding = 0) readonly buffer PartBlock { uvec2 parts[]; }; // instance, first cluster in its LOD
layout(binding = 1) writeonly buffer TallyBlock { PropTally tallies[]; };

shared uint counts[VIEW_COUNT];

void main() {
    uint thread = gl_LocalInvocationIndex;
    if (thread < VIEW_COUNT) counts[thread] = 0u;
    barrier();
    if (gl_GlobalInvocationID.x < params.parts) {
        Verdict verdict = judge(parts[gl_GlobalInvocationID.x]);
        [[unroll]] for (int v = 0; v < VIEW_COUNT; v++) {
            if (verdict.bits[v] != 0u) atomicAdd(counts[v], uint(bitCount(verdict.bits[v])));
        }
    }
    barrier();
    if (thread < VIEW_COUNT) tallies[gl_WorkGroupID.x].counts[thread] = counts[thread];
}
