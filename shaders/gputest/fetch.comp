// One invocation copies numbers out of buffers of every kind of layout.
#version 460
#include "lib/prelude.glsl"

layout(local_size_x = 4) in;

struct Item {
    vec3 position;
    int number;
    mat4 matrix;
    uint list[3];
};

layout(binding = 0) writeonly buffer Copies { uint copies[][12]; };
layout(binding = 1) readonly buffer Items { uint header; Item items[]; };
layout(binding = 2) readonly buffer Pairs { uvec2 pairs[]; };
layout(binding = 3) readonly buffer Words { uint first; uint words[]; };
layout(binding = 4) readonly buffer Counted { uvec4 counted[]; };

void main() {
    uint i = gl_GlobalInvocationID.x;
    Item whole = items[i];
    copies[i] = uint[](
        header, floatBitsToUint(whole.position.z), uint(whole.number), floatBitsToUint(whole.matrix[2][1]), whole.list[2],
        floatBitsToUint(items[i].matrix[i].w), floatBitsToUint(items[1].matrix[3][i]), items[i].list[i % 3u],
        pairs[i].y, pairs[2][i & 1u], first + words[i], counted[counted.length() - 1].x);
}
