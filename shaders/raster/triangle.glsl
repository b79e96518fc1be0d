// Takes a triangle from the draw lists to the screen, or to the queue of large ones.
#ifndef RASTER_TRIANGLE
#define RASTER_TRIANGLE
#include "raster/screen.glsl"
#include "lib/patch.glsl"
#include "raster/clusters.glsl"

// The snow's lists.
layout(binding = 3) uniform PlanBlock { DrawPlan plan; };
layout(binding = 4) readonly buffer ItemBlock { uint items[]; };
layout(binding = 5) readonly buffer IndexBlock { uint indices[]; };

// Vertices farther off the screen than this many half-widths are clipped, which
// keeps fixed-point coordinates inside an int and exact in a float.
const float GUARD_BAND = 3.0;

// A workgroup of large.comp takes about this many pixels of a triangle's box.
const int SHARE_PIXELS = 2048;

// A large triangle with fewer pixels in its box is modest, and may fill only half of the queue.
const int MODEST_PIXELS = 1500;

struct Triangle {
    vec4 a, b, c; // clip coordinates
    uint word;    // for the visibility buffer
    int view;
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
    t.word = item << TRIANGLE_BITS | triangle, t.view = viewIndex;
    return true;
}

// The props' are numbered through the queued clusters, early or late.
bool fetchProp(uint late, uint number, out Triangle t) {
    if (number >> CLUSTER_BITS >= sifted[late].count) return false;
    uint entry = queuedClusters[clusterPlace(late, number >> CLUSTER_BITS)], item = entry / VIEW_COUNT;
    uint triangle = number & (CLUSTER_TRIANGLES - 1u);
    ListedCluster cluster = listedClusters[item];
    if (!holds(cluster, triangle)) return false;
    t.word = PROP_BIT | item << CLUSTER_BITS | triangle, t.view = CAMERA_ONLY ? 0 : int(entry % VIEW_COUNT);
    int viewIndex = t.view, instance = int(cluster.instance);
    uvec4 corners = clusterTriangle(cluster, triangle);
    float load = snowLoad(instance);
    t.a = toClip(viewIndex, fromModel(instance, ladenVertex(corners.x, load)));
    t.b = toClip(viewIndex, fromModel(instance, ladenVertex(corners.y, load)));
    t.c = toClip(viewIndex, fromModel(instance, ladenVertex(corners.z, load)));
    return true;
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
ScreenTriangle toScreen(Triangle t, bool isProp) {
    int viewIndex = t.view;
    ivec2 size = targetSize(viewIndex);
    ivec2 a = snap(t.a, size), b = snap(t.b, size), c = snap(t.c, size);
    vec3 depths = vec3(t.a.z / t.a.w, t.b.z / t.b.w, t.c.z / t.c.w);
    bool swap = viewIndex == 0 || (isProp && wideEdge(a, b, c) < 0);
    ScreenTriangle s;
    s.a = a, s.b = swap ? c : b, s.c = swap ? b : c;
    s.depths = swap ? depths.xzy : depths;
    s.word = t.word, s.view = viewIndex;
    return s;
}

// A triangle is narrow if its box is within this side and this area, in pixels, and else large.
// The side keeps its edge functions inside an int.
const int NARROW_SIDE = 96, NARROW_AREA = 1024;

bool isNarrow(ScreenTriangle t) {
    ivec2 extent = max(t.a, max(t.b, t.c)) - min(t.a, min(t.b, t.c)), box = pixelsOf(t).size;
    return max(extent.x, extent.y) <= NARROW_SIDE * SUBPIXELS && box.x * box.y <= NARROW_AREA;
}

// Leaves a triangle to large.comp. False if the queue is full.
bool queueLarge(ScreenTriangle t) {
    Rect r = pixelsOf(t);
    if (min(r.size.x, r.size.y) <= 0 || wideEdge(t.a, t.b, t.c) <= 0) return true;
    int pixels = r.size.x * r.size.y;
    uint count = uint(min(pixels / SHARE_PIXELS, (r.size.y - 1) / SHARE_ROWS) + 1);
    // The last of the room is kept for the larger ones, which would take longest alone.
    uint room = pixels < MODEST_PIXELS ? params.queueRoom / 2u : count == 1u ? params.queueRoom * 3u / 4u : params.queueRoom;
    // A stale count only lets a modest one in late.
    uint first = queues.large.count < room ? atomicAdd(queues.large.count, count) : params.queueRoom, end = min(first + count, params.queueRoom);
    if (first >= params.queueRoom) return false;
    bool fits = end == first + count;
    shares[first].triangle = t;
    shares[first].shares = fits ? count : 0u;
    uint share = first;
    do shares[share].first = first;
    while (++share < end);
    // Atomics on one address take turns, so the dispatch grows in batches.
    const uint batch = 32u;
    uint batches = (end + batch - 1u) / batch;
    if (batches != (first + batch - 1u) / batch) atomicMax(queues.large.groups[0], min(batches * batch, MAX_GROUPS));
    return fits;
}

#endif
