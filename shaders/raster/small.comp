// One invocation draws one triangle if it is small, and otherwise queues it.
// For snow, the workgroup's y is the view.
#version 460
#include "raster/triangle.glsl"

layout(local_size_x = RASTER_GROUP) in;

layout(constant_id = 1) const bool PROPS = false;
// A late cluster is too small to need clipping, or to hold a triangle with a side over SMALL_SIDE.
layout(constant_id = 2) const bool LATE = false;

layout(binding = 6) buffer ClipBlock {
    RasterQueue clipped;
    uint triangles[]; // number * views + view, or PROP_BIT and a number
};

// Enough workgroups to go through every triangle briskly.
const uint OVERFLOW_GROUPS = 1024u;

void queueForClipping(uint entry) {
    uint at = atomicAdd(clipped.count, 1u);
    if (at < params.queueRoom) triangles[at] = entry;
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

    int y = 0;
    do {
        ivec2 span = spanOf(vec3(row), perX, r.size.x);
        ivec3 e = row + perX * span.x;
        do {
            if (span.x <= span.y && (e.x | e.y | e.z) >= 0) writePixel(t, r.low + ivec2(span.x, y), vec2(e.yz + least.yz), perArea);
            e += perX;
        } while (++span.x <= span.y);
        row += perY;
    } while (++y < r.size.y);
}

void draw(Triangle t, uint entry) {
    if (!LATE && offScreen(t)) return;
    ScreenTriangle s = toScreen(t, PROPS);
    bool whole = LATE || !needsClipping(t);
    if (LATE || (whole && isSmall(s))) {
        drawSmall(s);
    } else if (!whole || !queueLarge(s)) {
        queueForClipping(entry);
    }
}

void main() {
    uint number = gl_GlobalInvocationID.x, viewIndex = CAMERA_ONLY ? 0u : gl_WorkGroupID.y;
    Triangle t;
    if (!PROPS) {
        if (fetchSnow(int(viewIndex), number, t)) draw(t, number * params.views + viewIndex);
        return;
    }
    do {
        if (fetchProp(uint(LATE), number, t)) draw(t, PROP_BIT | number);
        number += gl_NumWorkGroups.x * RASTER_GROUP;
    } while (number >> CLUSTER_BITS < sifted[uint(LATE)].count);
}
