// One invocation copies RATE_COPIES vectors, which lie a workgroup apart.
#version 460
#include "layout/rates.glsl"
#include "lib/prelude.glsl"

layout(local_size_x = RATE_GROUP) in;
layout(binding = 0) readonly buffer FromBlock { uvec4 from[]; };
layout(binding = 1) writeonly buffer ToBlock { uvec4 to[]; };

void main() {
    uint first = gl_WorkGroupID.x * uint(RATE_GROUP * RATE_COPIES) + gl_LocalInvocationID.x;
    uvec4 held[RATE_COPIES];
    [[unroll]] for (int i = 0; i < RATE_COPIES; i++) held[i] = from[first + uint(i * RATE_GROUP)];
    [[unroll]] for (int i = 0; i < RATE_COPIES; i++) to[first + uint(i * RATE_GROUP)] = held[i];
}
