// One invocation moves one pixel from the hardware rasterizer's attachments
// to the visibility buffer.
#version 460
#include "lib/view.glsl"

layout(local_size_x = 16, local_size_y = 16) in;

layout(binding = 0, r32ui) readonly uniform uimage2D words;
layout(binding = 1) uniform sampler2D depths;
layout(binding = 2) writeonly buffer VisibilityBlock { uvec2 visibility[]; };

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!inPicture(pixel)) return;
    uint depth = floatBitsToUint(texelFetch(depths, pixel, 0).r);
    visibility[pixel.y * view.size.x + pixel.x] = uvec2(imageLoad(words, pixel).r, depth);
}
