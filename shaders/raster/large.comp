// One workgroup draws its share of a large triangle, a block of pixels at a time.
#version 460
#include "raster/screen.glsl"

const int BLOCK = 8;

layout(local_size_x = BLOCK, local_size_y = BLOCK) in;

void drawShare(uint share) {
    uint first = shares[share].first;
    ScreenTriangle t = shares[first].triangle;
    fetchMask(t);
    Rect r = pixelsOf(t);
    ivec2 blocks = (r.size + BLOCK - 1) / BLOCK;
    int count = int(shares[first].shares);
    for (int i = int(share - first); i < blocks.x * blocks.y; i += count) {
        ivec2 offset = ivec2(i % blocks.x, i / blocks.x) * BLOCK + ivec2(gl_LocalInvocationID.xy);
        if (all(lessThan(offset, r.size))) coverWide(t, r.low + offset);
    }
}

void main() {
    for (uint share = gl_WorkGroupID.x; share < large.filled; share += gl_NumWorkGroups.x) drawShare(share);
}
