// Triangles in fixed point on the screen: how they cover pixels, and how a
// covered pixel is written.
#ifndef RASTER_SCREEN
#define RASTER_SCREEN
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
#extension GL_EXT_shader_atomic_int64 : require
#include "layout/raster.glsl"
#include "layout/snow.glsl"
#include "lib/view.glsl"
#include "raster/holes.glsl"

// With no cascades to draw, much of the code goes.
layout(constant_id = 0) const bool CAMERA_ONLY = false;

layout(push_constant) uniform Push { RasterParams params; };
layout(binding = 0) buffer VisibilityBlock { uint64_t visibility[]; };
layout(binding = 1) buffer CascadeBlock { uint cascades[]; };

#ifndef QUEUE_ACCESS
#define QUEUE_ACCESS
#endif
layout(binding = 2) QUEUE_ACCESS buffer LargeBlock { LargeShare shares[]; };
layout(binding = 9) QUEUE_ACCESS buffer MediumBlock { MediumTriangle mediums[]; };
layout(binding = 8) QUEUE_ACCESS buffer HeadBlock { RasterQueues queues; };

// The invocations that share a medium triangle, and how many of those a workgroup takes.
// The late ones are few, so they get more each.
ivec2 mediumLanes(bool late) { return late ? ivec2(4, 8) : ivec2(2, 4); }

uint mediumGroup(bool late) { return RASTER_GROUP / (mediumLanes(late).x * mediumLanes(late).y); }

uint mediumRoom(bool late) { return min(params.mediumRoom, MAX_GROUPS * mediumGroup(late)); }

// A medium triangle keeps its view in the low bits of its first x.
const int MEDIUM_VIEW_BITS = 3;

const int SUBPIXELS = 1 << SUBPIXEL_BITS;

// The rows of a large triangle are dealt out to its shares in bands of this many.
const int SHARE_ROWS = 8;

ivec2 targetSize(int viewIndex) {
    return viewIndex == 0 ? view.size : ivec2(view.cascadeSize);
}

// The pixels whose centres a triangle may cover: none unless size is positive.
struct Rect {
    ivec2 low, size;
};

Rect pixelsOf(ScreenTriangle t) {
    ivec2 low = max((min(t.a, min(t.b, t.c)) + SUBPIXELS / 2 - 1) >> SUBPIXEL_BITS, 0);
    ivec2 high = min((max(t.a, max(t.b, t.c)) - SUBPIXELS / 2) >> SUBPIXEL_BITS, targetSize(t.view) - 1);
    return Rect(low, high - low + 1);
}

ivec2 centreOf(ivec2 pixel) {
    return pixel * SUBPIXELS + SUBPIXELS / 2;
}

// Twice the signed area of a triangle, in square subpixels.
int64_t wideEdge(ivec2 from, ivec2 to, ivec2 p) {
    return int64_t(to.x - from.x) * (p.y - from.y) - int64_t(to.y - from.y) * (p.x - from.x);
}

// The top-left rule: the least value of an edge function that counts as inside.
// A centre on an edge belongs to the triangle below it or to its right.
int leastInside(ivec2 from, ivec2 to) {
    return to.y < from.y || (to.y == from.y && to.x > from.x) ? 0 : 1;
}

ivec3 fillRule(ScreenTriangle t) {
    return ivec3(leastInside(t.b, t.c), leastInside(t.c, t.a), leastInside(t.a, t.b));
}

// How the edge functions grow from a pixel to the next on its right.
ivec3 edgesPerX(ScreenTriangle t) {
    return ivec3(t.b.y - t.c.y, t.c.y - t.a.y, t.a.y - t.b.y) * SUBPIXELS;
}

// The first and last pixel of a row that may be covered, given the edge functions
// at its pixel 0. Most of a thin triangle's box is empty.
ivec2 spanOf(vec3 edges, ivec3 perX, int width) {
    const float rounding = 0.02;
    vec3 crossings = -edges / vec3(perX | ivec3(equal(perX, ivec3(0))));
    vec3 from = mix(vec3(0), crossings, greaterThan(perX, ivec3(0))), to = mix(vec3(width), crossings, lessThan(perX, ivec3(0)));
    vec2 span = vec2(ceil(max(from.x, max(from.y, from.z)) - rounding), floor(min(to.x, min(to.y, to.z)) + rounding));
    return ivec2(clamp(span, vec2(0, -1), vec2(width, width - 1)));
}

// No more than what a pixel will end with. It spares hidden leaves their masks.
uint depthAt(int viewIndex, ivec2 pixel) {
    int side = view.cascadeSize;
    return viewIndex == 0 ? uint(visibility[pixel.y * view.size.x + pixel.x] >> 32) : cascades[((viewIndex - 1) * side + pixel.y) * side + pixel.x];
}

// The nearest surface wins, and of two as near, the later in the list. The edge
// functions are those that weigh the second and third vertex. fetchMask comes first.
void writePixel(ScreenTriangle t, ivec2 pixel, vec2 edges, float perArea) {
    // Whichever shader draws a triangle, its depths must be the same to the bit.
    precise vec2 rise = (t.depths.yz - t.depths.x) * perArea;
    precise float reversed = fma(edges.x, rise.x, fma(edges.y, rise.y, t.depths.x));
    uint depth = floatBitsToUint(abs(saturate(reversed)));
    if (MASKS && masked && (depth < depthAt(t.view, pixel) || isHole(t.view, pixel, targetSize(t.view)))) return;
    if (CAMERA_ONLY || t.view == 0) {
        atomicMax(visibility[pixel.y * view.size.x + pixel.x], packUint2x32(uvec2(t.word, depth)));
    } else {
        int side = view.cascadeSize;
        atomicMax(cascades[((t.view - 1) * side + pixel.y) * side + pixel.x], depth);
    }
}

// As wideEdge, for a triangle that is narrow.
int edge(ivec2 from, ivec2 to, ivec2 p) {
    return (to.x - from.x) * (p.y - from.y) - (to.y - from.y) * (p.x - from.x);
}

// As drawWide, for a triangle that covers pixels and whose edge functions fit in an int.
void drawNarrow(ScreenTriangle t, ivec2 first, ivec2 stride) {
    Rect r = pixelsOf(t);
    ivec2 centre = centreOf(r.low + ivec2(0, first.y));
    ivec3 least = fillRule(t), perX = edgesPerX(t), perY = ivec3(t.c.x - t.b.x, t.a.x - t.c.x, t.b.x - t.a.x) * SUBPIXELS;
    ivec3 row = ivec3(edge(t.b, t.c, centre), edge(t.c, t.a, centre), edge(t.a, t.b, centre)) - least;
    precise float perArea = 1.0 / float(edge(t.a, t.b, t.c));
    int y = first.y;
    do {
        ivec2 span = y < r.size.y ? spanOf(vec3(row), perX, r.size.x) : ivec2(0, -1);
        int x = span.x + first.x;
        ivec3 e = row + perX * x;
        do {
            if (x <= span.y && (e.x | e.y | e.z) >= 0) writePixel(t, r.low + ivec2(x, y), vec2(e.yz + least.yz), perArea);
            e += perX * stride.x;
        } while ((x += stride.x) <= span.y);
        row += perY * stride.y;
    } while ((y += stride.y) < r.size.y);
}

// Draws a triangle of any size on every stride.y-th row of its box from first.y,
// and there every stride.x-th pixel of its span from first.x.
void drawWide(ScreenTriangle t, ivec2 first, ivec2 stride) {
    Rect r = pixelsOf(t);
    ivec3 perX = edgesPerX(t), least = fillRule(t);
    precise float perArea = 1.0 / float(wideEdge(t.a, t.b, t.c));
    // These loops test last, since on lavapipe any other runs once more than it needs to.
    int y = first.y;
    do {
        ivec2 centre = centreOf(r.low + ivec2(0, y));
        i64vec3 row = i64vec3(wideEdge(t.b, t.c, centre), wideEdge(t.c, t.a, centre), wideEdge(t.a, t.b, centre)) - least;
        ivec2 span = y < r.size.y ? spanOf(vec3(row), perX, r.size.x) : ivec2(0, -1);
        int x = span.x + first.x;
        i64vec3 e = row + i64vec3(perX) * int64_t(x), step = i64vec3(perX) * int64_t(stride.x);
        do {
            if (x <= span.y && (e.x | e.y | e.z) >= 0) writePixel(t, r.low + ivec2(x, y), vec2(e.yz + least.yz), perArea);
            e += step;
        } while ((x += stride.x) <= span.y);
    } while ((y += stride.y) < r.size.y);
}

#endif
