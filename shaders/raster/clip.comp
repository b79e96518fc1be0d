// One invocation clips one queued triangle, and queues the pieces as large ones. It also
// gets the large triangles that found their queue full, and draws alone what does not fit.
//
// If the queue overflowed, the invocations ignore it and go through all the
// triangles again. That is slow, and gives the same picture.
#version 460
#include "raster/triangle.glsl"

layout(local_size_x = CLIP_GROUP) in;

layout(binding = 6) readonly buffer ClipBlock {
    RasterQueue clipped;
    uint triangles[]; // number * views + view, or PROP_BIT and a number
};

// The near plane and the four sides of the guard band each add a corner at most.
const int PLANES = 5;
const int MAX_CORNERS = 3 + PLANES;

vec4 corners[MAX_CORNERS];
int cornerCount;

float inside(vec4 v, int plane) {
    if (plane == 0) return v.w - v.z;
    float side = plane <= 2 ? v.x : v.y;
    return GUARD_BAND * v.w + ((plane & 1) == 0 ? side : -side);
}

// Always from the inside outwards, so that two triangles cut a shared edge alike.
vec4 cut(vec4 kept, vec4 lost, int plane) {
    precise float t = inside(kept, plane) / (inside(kept, plane) - inside(lost, plane));
    precise vec4 v = kept + (lost - kept) * t;
    return v;
}

void clip(int plane) {
    vec4 source[MAX_CORNERS] = corners;
    int count = cornerCount;
    cornerCount = 0;
    for (int i = 0; i < count; i++) {
        vec4 from = source[i], to = source[i + 1 == count ? 0 : i + 1];
        bool fromKept = inside(from, plane) >= 0.0, toKept = inside(to, plane) >= 0.0;
        if (fromKept && cornerCount < MAX_CORNERS) corners[cornerCount++] = from;
        if (fromKept != toKept && cornerCount < MAX_CORNERS) {
            corners[cornerCount++] = cut(fromKept ? from : to, fromKept ? to : from, plane);
        }
    }
}

void clipTriangle(uint entry) {
    Triangle t;
    bool isProp = (entry & PROP_BIT) != 0u;
    bool exists = isProp ? fetchProp(0u, entry & ~PROP_BIT, t) : fetchSnow(int(entry % params.views), entry / params.views, t);
    if (!exists || offScreen(t) || (!needsClipping(t) && isNarrow(toScreen(t, isProp)))) return;
    corners[0] = t.a, corners[1] = t.b, corners[2] = t.c;
    cornerCount = 3;
    for (int plane = 0; plane < PLANES; plane++) clip(plane);
    for (int i = 2; i < cornerCount; i++) {
        ScreenTriangle piece = toScreen(Triangle(corners[0], corners[i - 1], corners[i], t.word, t.view), isProp);
        if (queueLarge(piece)) continue;
        fetchMask(piece);
        drawWide(piece, ivec2(0), ivec2(1));
    }
}

void main() {
    bool overflowed = clipped.count > params.queueRoom;
    uint snow = plan.allGroups[0] * RASTER_GROUP * params.views;
    uint count = overflowed ? snow + sifted[0].count * CLUSTER_TRIANGLES : clipped.count;
    for (uint i = gl_GlobalInvocationID.x; i < count; i += gl_NumWorkGroups.x * CLIP_GROUP) {
        clipTriangle(!overflowed ? triangles[i] : i < snow ? i : PROP_BIT | (i - snow));
    }
}
