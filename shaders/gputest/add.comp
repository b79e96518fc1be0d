// One invocation adds a uniform and a pushed number to one word, and scales the sum.
#version 460
#include "lib/prelude.glsl"

layout(local_size_x = 64) in;

layout(constant_id = 0) const uint FACTOR = 1u;

layout(binding = 0) readonly buffer Source { uint source[]; };
layout(binding = 1) writeonly buffer Sum { uint sum[]; };
layout(binding = 2) buffer Unused { uint unused[]; };
layout(binding = 35) uniform Terms { uint terms[2]; };

layout(push_constant) uniform Push {
    uint count;
    uint pushed;
};

void main() {
    uint i = gl_GlobalInvocationID.x;
    if (i < count) sum[i] = (source[i] + terms[1] + pushed) * FACTOR;
}
