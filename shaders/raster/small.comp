// One invocation draws one triangle if it is small, and otherwise queues it.
// The workgroup's y is the view.
#version 460
#include "raster/triangle.glsl"

layout(local_size_x = RASTER_GROUP) in;

layout(binding = 5) buffer QueueBlock {
    LargeQueue queue;
    LargeWork work[];
};

// A workgroup of large.comp takes about this many pixels of a triangle's box.
const int SHARE_PIXELS = 2048;
const int MAX_SHARES = 1024;

// The least that every device can dispatch along an axis.
const uint MAX_GROUPS = 65535u;

void enqueue(int viewIndex, uint number, ivec2 box) {
    uint shares = uint(min(box.x * box.y / SHARE_PIXELS + 1, MAX_SHARES));
    uint first = atomicAdd(queue.count, shares);
    for (uint i = 0u; i < shares && first + i < params.queueRoom; i++) {
        work[first + i] = LargeWork(number, uint(viewIndex) << 24 | shares << 12 | i);
    }
    atomicMax(queue.groups[0], first + shares > params.queueRoom ? MAX_GROUPS : min(first + shares, MAX_GROUPS));
}

int edge(ivec2 from, ivec2 to, ivec2 p) {
    return (to.x - from.x) * (p.y - from.y) - (to.y - from.y) * (p.x - from.x);
}

void draw(int viewIndex, Snapped s, uint word) {
    int area = edge(s.a, s.b, s.c);
    if (area <= 0) return;
    ivec2 centre = s.low * SUBPIXELS + SUBPIXELS / 2;
    ivec3 least = ivec3(leastInside(s.b, s.c), leastInside(s.c, s.a), leastInside(s.a, s.b));
    ivec3 row = ivec3(edge(s.b, s.c, centre), edge(s.c, s.a, centre), edge(s.a, s.b, centre)) - least;
    ivec3 perX = ivec3(s.b.y - s.c.y, s.c.y - s.a.y, s.a.y - s.b.y) * SUBPIXELS;
    ivec3 perY = ivec3(s.c.x - s.b.x, s.a.x - s.c.x, s.b.x - s.a.x) * SUBPIXELS;
    float perArea = 1.0 / float(area);

    for (int y = s.low.y; y <= s.high.y; y++, row += perY) {
        ivec3 e = row;
        for (int x = s.low.x; x <= s.high.x; x++, e += perX) {
            if ((e.x | e.y | e.z) < 0) continue;
            writePixel(viewIndex, ivec2(x, y), depthAt(s, vec2(e.yz + least.yz) * perArea), word);
        }
    }
}

void main() {
    int viewIndex = int(gl_WorkGroupID.y);
    uint number = gl_GlobalInvocationID.x;
    Triangle t;
    if (!fetchTriangle(viewIndex, number, t) || offScreen(t)) return;
    if (needsClipping(t.a) || needsClipping(t.b) || needsClipping(t.c)) {
        enqueue(viewIndex, number, targetSize(viewIndex));
        return;
    }
    Snapped s = snapTriangle(viewIndex, t.a, t.b, t.c);
    if (any(greaterThan(s.low, s.high))) return;
    if (isSmall(s)) {
        draw(viewIndex, s, t.word);
    } else if (wideEdge(s.a, s.b, s.c) > 0) {
        enqueue(viewIndex, number, s.high - s.low + 1);
    }
}
