// One invocation keeps one texel of a cascade from a triangle that lets light through there.
#version 460
#include "lib/maps.glsl"

layout(location = 0) flat in uint word;
layout(location = 1) flat in uvec4 corners;
layout(location = 2) in vec3 weights;

void main() {
    if (hasHoles(corners, true) && !isSolid(corners, weights, true)) discard;
}
