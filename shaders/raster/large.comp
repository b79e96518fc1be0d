// One workgroup draws its share of a large triangle, eight rows at a time.
#version 460
#include "raster/screen.glsl"

const int BLOCK = SHARE_ROWS;

layout(local_size_x = BLOCK, local_size_y = BLOCK) in;

void drawShare(uint share) {
    uint first = shares[share].first;
    ScreenTriangle t = shares[first].triangle;
    fetchMask(t);
    Rect r = pixelsOf(t);
    ivec3 perX = edgesPerX(t), least = fillRule(t);
    int64_t area = wideEdge(t.a, t.b, t.c);
    float perArea = 1.0 / float(area);
    int rowStep = BLOCK * int(shares[first].shares);
    for (int y = BLOCK * int(share - first) + int(gl_LocalInvocationID.y); y < r.size.y; y += rowStep) {
        ivec2 centre = centreOf(r.low + ivec2(0, y));
        i64vec3 row = i64vec3(wideEdge(t.b, t.c, centre), wideEdge(t.c, t.a, centre), wideEdge(t.a, t.b, centre)) - least;
        ivec2 span = spanOf(vec3(row), perX, r.size.x);
        for (int x = span.x + int(gl_LocalInvocationID.x); x <= span.y; x += BLOCK) {
            i64vec3 e = row + i64vec3(perX) * int64_t(x);
            if ((e.x | e.y | e.z) >= 0) writePixel(t, r.low + ivec2(x, y), vec2(e.yz + least.yz) * perArea);
        }
    }
}

void main() {
    for (uint share = gl_WorkGroupID.x; share < large.filled; share += gl_NumWorkGroups.x) drawShare(share);
}
