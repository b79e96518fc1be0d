// One invocation packs one pixel of radiance, for tests.
#version 460
#include "lib/radiance.glsl"

layout(local_size_x = 64) in;

layout(binding = 0) readonly buffer Pixels { vec4 pixels[]; };
layout(binding = 1) writeonly buffer PictureBlock { uvec2 picture[]; };

void main() {
    uint i = gl_GlobalInvocationID.x;
    if (i < pixels.length()) picture[i] = packRadiance(pixels[i], 1.0);
}
