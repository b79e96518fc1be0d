// One workgroup draws its share of a large triangle, eight rows at a time.
#version 460
#define QUEUE_ACCESS readonly
#include "raster/screen.glsl"

const int BLOCK = SHARE_ROWS;

layout(local_size_x = BLOCK, local_size_y = BLOCK) in;

void drawShare(uint share) {
    uint first = shares[share].first;
    if (shares[first].shares == 0u) return; // it did not fit
    ScreenTriangle t = shares[first].triangle;
    if (CAMERA_ONLY) t.view = 0;
    fetchMask(t);
    drawWide(t, ivec2(gl_LocalInvocationID.xy) + ivec2(0, BLOCK * int(share - first)), BLOCK * ivec2(1, shares[first].shares));
}

void main() {
    uint share = gl_WorkGroupID.x;
    uint filled = min(queues.large.count, params.queueRoom);
    do {
        if (share < filled) drawShare(share);
    } while ((share += gl_NumWorkGroups.x) < filled);
}
