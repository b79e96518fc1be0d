// One invocation writes one pixel's visibility word, unless its triangle has a hole there.
#version 460
#include "lib/maps.glsl"

layout(location = 0) flat in uint word;
layout(location = 1) flat in uvec4 corners;
layout(location = 2) in vec3 weights;
layout(location = 0) out uint target;

void main() {
    if (hasHoles(corners, false) && !isSolid(corners, weights, false)) discard;
    target = word;
}
