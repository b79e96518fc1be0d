// One invocation draws one triangle if it is small, and otherwise queues it.
// The workgroup's y is the view, and its z carries on where x runs out.
#version 460
#include "raster/triangle.glsl"

layout(local_size_x = RASTER_GROUP) in;

layout(binding = 6) buffer ClipBlock {
    RasterQueue clipped;
    uint triangles[]; // number * views + view
};

// A triangle is small if its box is within this side and this area, in pixels.
// The side keeps its edge functions inside an int.
const int SMALL_SIDE = 96, SMALL_AREA = 300;

// Enough workgroups to go through every triangle briskly.
const uint OVERFLOW_GROUPS = 1024u;

void queueForClipping(int viewIndex, uint number) {
    uint at = atomicAdd(clipped.count, 1u);
    if (at < params.queueRoom) triangles[at] = number * params.views + uint(viewIndex);
    atomicMax(clipped.groups[0], at < params.queueRoom ? at / CLIP_GROUP + 1u : OVERFLOW_GROUPS);
}

// As wideEdge, for a triangle that is small.
int edge(ivec2 from, ivec2 to, ivec2 p) {
    return (to.x - from.x) * (p.y - from.y) - (to.y - from.y) * (p.x - from.x);
}

void drawSmall(ScreenTriangle t) {
    int area = edge(t.a, t.b, t.c);
    if (area <= 0) return;
    Rect r = pixelsOf(t);
    if (min(r.size.x, r.size.y) <= 0) return;
    if (PROPS) fetchMask(t);
    ivec2 centre = centreOf(r.low);
    ivec3 least = fillRule(t);
    ivec3 row = ivec3(edge(t.b, t.c, centre), edge(t.c, t.a, centre), edge(t.a, t.b, centre)) - least;
    ivec3 perX = edgesPerX(t);
    ivec3 perY = ivec3(t.c.x - t.b.x, t.a.x - t.c.x, t.b.x - t.a.x) * SUBPIXELS;
    float perArea = 1.0 / float(area);

    for (int y = 0; y < r.size.y; y++, row += perY) {
        ivec2 span = spanOf(vec3(row), perX, r.size.x);
        ivec3 e = row + perX * span.x;
        for (int x = span.x; x <= span.y; x++, e += perX) {
            if ((e.x | e.y | e.z) >= 0) writePixel(t, r.low + ivec2(x, y), vec2(e.yz + least.yz), perArea);
        }
    }
}

void main() {
    int viewIndex = int(gl_WorkGroupID.y);
    uint number = gl_WorkGroupID.z * gl_NumWorkGroups.x * RASTER_GROUP + gl_GlobalInvocationID.x;
    Triangle t;
    if (!fetchTriangle(viewIndex, number, t) || offScreen(t)) return;
    if (needsClipping(t)) {
        queueForClipping(viewIndex, number);
        return;
    }
    ScreenTriangle s = toScreen(viewIndex, t);
    ivec2 extent = max(s.a, max(s.b, s.c)) - min(s.a, min(s.b, s.c));
    ivec2 box = pixelsOf(s).size;
    if (max(extent.x, extent.y) <= SMALL_SIDE * SUBPIXELS && box.x * box.y <= SMALL_AREA) {
        drawSmall(s);
    } else {
        drawLarge(s);
    }
}
