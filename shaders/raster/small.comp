// One invocation draws one triangle if it is small, and otherwise queues it.
// For snow, the workgroup's y is the view.
#version 460
#include "raster/triangle.glsl"

layout(local_size_x = RASTER_GROUP) in;

layout(constant_id = 1) const bool PROPS = false;
// A late cluster is too small to need clipping, or to hold a triangle with a side over NARROW_SIDE.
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

// Leaves a narrow triangle to medium.comp. False if the queue is full.
bool queueMedium(ScreenTriangle t) {
    uint n = atomicAdd(queues.medium[uint(LATE)].count, 1u);
    if (n >= mediumRoom(LATE)) return false;
    ivec2 b = t.b - t.a, c = t.c - t.a;
    mediums[n] = MediumTriangle(t.depths, t.word, ivec2(t.a.x << MEDIUM_VIEW_BITS | t.view, t.a.y), ivec2(b.y, c.y) << 16 | ivec2(b.x, c.x) & 0xffff);
    if (n % mediumGroup(LATE) == 0u) atomicAdd(queues.medium[uint(LATE)].groups[0], 1u);
    return true;
}

// A pass lasts as long as its slowest invocation, so each draws only a few pixels. There
// are so many triangles in the cascades that the queue would not hold those of such a size.
void drawOrQueue(ScreenTriangle t) {
    const int smallInPicture = 40, smallInCascades = 128; // pixels of its box
    ivec2 box = pixelsOf(t).size;
    if (edge(t.a, t.b, t.c) <= 0 || min(box.x, box.y) <= 0) return;
    if (box.x * box.y > (CAMERA_ONLY ? smallInPicture : smallInCascades) && queueMedium(t)) return;
    if (PROPS) fetchMask(t);
    drawNarrow(t, ivec2(0), ivec2(1));
}

void draw(Triangle t, uint entry) {
    if (!LATE && offScreen(t)) return;
    ScreenTriangle s = toScreen(t, PROPS);
    bool whole = LATE || !needsClipping(t);
    if (LATE || (whole && isNarrow(s))) {
        drawOrQueue(s);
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
