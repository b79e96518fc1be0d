// Takes a triangle from the draw lists to the screen, or to the queue of large ones.
#ifndef RASTER_TRIANGLE
#define RASTER_TRIANGLE
#include "raster/screen.glsl"
#include "lib/patch.glsl"
#include "lib/props.glsl"

// Whether the lists hold clusters of props, or patches of snow.
layout(constant_id = 0) const bool PROPS = false;

layout(binding = 3) readonly buffer PlanBlock { DrawPlan plan; };
layout(binding = 4) readonly buffer ItemBlock { uint items[]; };
layout(binding = 5) readonly buffer IndexBlock { uint indices[]; };

// Vertices farther off the screen than this many half-widths are clipped, which
// keeps fixed-point coordinates inside an int and exact in a float.
const float GUARD_BAND = 3.0;

// A workgroup of large.comp takes about this many pixels of a triangle's box.
const int SHARE_PIXELS = 2048;
const int MODEST_PIXELS = 1500;

struct Triangle {
    vec4 a, b, c; // clip coordinates
    uint word;    // for the visibility buffer
};

// A view's triangles are numbered through its three commands. False past the last.
bool fetchSnow(int viewIndex, uint number, out Triangle t) {
    uint item = ~0u, triangle, firstIndex;
    [[unroll]] for (int s = 0; s < STRIDES; s++) {
        DrawCommand d = plan.commands[viewIndex * STRIDES + s];
        int bits = TRIANGLE_BITS - 2 * s;
        if (item == ~0u && number >> bits < d.instanceCount) {
            item = d.firstInstance + (number >> bits);
            triangle = number & ((1u << bits) - 1u);
            firstIndex = d.firstIndex + 3u * triangle;
        }
        number -= d.instanceCount << bits;
    }
    if (item == ~0u) return false;

    Patch p = unpackPatch(items[item]);
    t.a = toClip(viewIndex, patchVertex(p, indexCorner(indices[firstIndex])));
    t.b = toClip(viewIndex, patchVertex(p, indexCorner(indices[firstIndex + 1u])));
    t.c = toClip(viewIndex, patchVertex(p, indexCorner(indices[firstIndex + 2u])));
    t.word = item << TRIANGLE_BITS | triangle;
    return true;
}

bool fetchProp(int viewIndex, uint number, out Triangle t) {
    DrawCommand d = plan.commands[viewIndex * STRIDES];
    uint item = d.firstInstance + (number >> CLUSTER_BITS), triangle = number & (CLUSTER_TRIANGLES - 1u);
    if (number >> CLUSTER_BITS >= d.instanceCount || !holds(listedClusters[item], triangle)) return false;
    t.a = toClip(viewIndex, clusterVertex(listedClusters[item], triangle, 0u));
    t.b = toClip(viewIndex, clusterVertex(listedClusters[item], triangle, 1u));
    t.c = toClip(viewIndex, clusterVertex(listedClusters[item], triangle, 2u));
    t.word = PROP_BIT | item << CLUSTER_BITS | triangle;
    return true;
}

bool fetchTriangle(int viewIndex, uint number, out Triangle t) {
    if (PROPS) return fetchProp(viewIndex, number, t);
    return fetchSnow(viewIndex, number, t);
}

// Whether all of a triangle is beyond one side of the view.
bool offScreen(Triangle t) {
    vec3 x = vec3(t.a.x, t.b.x, t.c.x), y = vec3(t.a.y, t.b.y, t.c.y);
    vec3 z = vec3(t.a.z, t.b.z, t.c.z), w = vec3(t.a.w, t.b.w, t.c.w);
    return all(greaterThan(x, w)) || all(lessThan(x, -w)) || all(greaterThan(y, w)) || all(lessThan(y, -w)) ||
           all(greaterThan(z, w));
}

bool isOutside(vec4 v) {
    return v.z > v.w || max(abs(v.x), abs(v.y)) > GUARD_BAND * v.w;
}

bool needsClipping(Triangle t) {
    return isOutside(t.a) || isOutside(t.b) || isOutside(t.c);
}

ivec2 snap(vec4 clip, ivec2 size) {
    vec2 middle = vec2(size * (SUBPIXELS / 2));
    precise vec2 at = clip.xy / clip.w * middle + middle;
    return ivec2(roundEven(at));
}

// The camera draws faces that look at it. Cascades draw snow that looks away
// from the sun: it casts every shadow of a height field, and no lit face can
// then shadow itself. They draw both sides of props, which need not be closed.
// Swapping two vertices turns one side into the other.
ScreenTriangle toScreen(int viewIndex, Triangle t) {
    ivec2 size = targetSize(viewIndex);
    ivec2 a = snap(t.a, size), b = snap(t.b, size), c = snap(t.c, size);
    vec3 depths = vec3(t.a.z / t.a.w, t.b.z / t.b.w, t.c.z / t.c.w);
    bool swap = viewIndex == 0 || (PROPS && wideEdge(a, b, c) < 0);
    ScreenTriangle s;
    s.a = a, s.b = swap ? c : b, s.c = swap ? b : c;
    s.depths = swap ? depths.xzy : depths;
    s.word = t.word, s.view = viewIndex;
    return s;
}

// Leaves a triangle to large.comp. If the queue is full, this invocation draws
// it alone, which is slow and gives the same picture.
void drawLarge(ScreenTriangle t) {
    Rect r = pixelsOf(t);
    if (min(r.size.x, r.size.y) <= 0 || wideEdge(t.a, t.b, t.c) <= 0) return;
    int pixels = r.size.x * r.size.y;
    uint count = uint(min(pixels / SHARE_PIXELS, (r.size.y - 1) / SHARE_ROWS) + 1);
    // The last of the room is kept for the larger ones, which would take longest alone.
    uint room = pixels < MODEST_PIXELS ? params.queueRoom / 2u : count == 1u ? params.queueRoom * 3u / 4u : params.queueRoom;
    uint first = atomicOr(large.count, 0u) < room ? atomicAdd(large.count, count) : params.queueRoom;
    if (first + count > params.queueRoom) {
        if (PROPS) fetchMask(t);
        drawWide(t, ivec2(0), ivec2(1));
        return;
    }
    shares[first].triangle = t;
    shares[first].shares = count;
    for (uint i = 0u; i < count; i++) shares[first + i].first = first;
    atomicMax(large.filled, first + count);
    atomicMax(large.groups[0], min(first + count, MAX_GROUPS));
}

#endif
