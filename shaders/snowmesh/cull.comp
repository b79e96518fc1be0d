// One invocation judges one patch for every view. The workgroup's verdicts go
// out as bit masks, which hold no trace of the order in which they were set.
#version 460
#include "snowmesh/select.glsl"

layout(local_size_x = CULL_GROUP) in;

layout(std430, binding = 0) writeonly buffer BallotBlock { CullBallot ballots[]; };

const uint WORDS = CULL_GROUP / 32;

shared uint bits[VIEW_COUNT * WORDS];

void main() {
    uint thread = gl_LocalInvocationIndex, group = gl_WorkGroupID.x;
    if (thread < VIEW_COUNT * WORDS) bits[thread] = 0u;
    barrier();

    Patch p;
    if (candidate(p) && selected(p)) {
        Box box = patchBox(p);
        int v = 0;
        do {
            if (sees(v, box)) atomicOr(bits[v * WORDS + thread / 32u], 1u << thread % 32u);
        } while (++v < view.views);
    }
    barrier();

    if (thread < VIEW_COUNT * WORDS) ballots[group].bits[thread] = bits[thread];
    if (thread < VIEW_COUNT) {
        int count = 0;
        [[unroll]] for (uint w = 0u; w < WORDS; w++) count += bitCount(bits[thread * WORDS + w]);
        ballots[group].counts[thread] = uint(count);
    }
    if (thread == 0u) ballots[group].stride = uint(p.step - lod.steps[p.step].level);
}
