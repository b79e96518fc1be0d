// One workgroup clips a queued triangle and draws its share of the pixels, a
// block at a time.
//
// If the queue overflowed, the workgroups ignore it and go through all the
// triangles again. That is slow, and gives the same picture.
#version 460
#include "raster/triangle.glsl"

const int BLOCK = 8;

layout(local_size_x = BLOCK, local_size_y = BLOCK) in;

layout(binding = 5) readonly buffer QueueBlock {
    LargeQueue queue;
    LargeWork work[];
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

void draw(int viewIndex, Snapped s, uint word, int share, int shares) {
    int64_t area = wideEdge(s.a, s.b, s.c);
    if (area <= 0 || any(greaterThan(s.low, s.high))) return;
    ivec3 least = ivec3(leastInside(s.b, s.c), leastInside(s.c, s.a), leastInside(s.a, s.b));
    float perArea = 1.0 / float(area);
    ivec2 blocks = (s.high - s.low) / BLOCK + 1;

    for (int i = share; i < blocks.x * blocks.y; i += shares) {
        ivec2 pixel = s.low + ivec2(i % blocks.x, i / blocks.x) * BLOCK + ivec2(gl_LocalInvocationID.xy);
        ivec2 centre = pixel * SUBPIXELS + SUBPIXELS / 2;
        int64_t ea = wideEdge(s.b, s.c, centre), eb = wideEdge(s.c, s.a, centre), ec = area - ea - eb;
        if (ea >= least.x && eb >= least.y && ec >= least.z && all(lessThanEqual(pixel, s.high))) {
            writePixel(viewIndex, pixel, depthAt(s, vec2(float(eb), float(ec)) * perArea), word);
        }
    }
}

void drawShare(int viewIndex, uint number, int share, int shares) {
    Triangle t;
    if (!fetchTriangle(viewIndex, number, t) || offScreen(t)) return;
    corners[0] = t.a, corners[1] = t.b, corners[2] = t.c;
    cornerCount = 3;
    bool clipped = needsClipping(t.a) || needsClipping(t.b) || needsClipping(t.c);
    for (int plane = 0; clipped && plane < PLANES; plane++) clip(plane);
    for (int i = 2; i < cornerCount; i++) {
        Snapped s = snapTriangle(viewIndex, corners[0], corners[i - 1], corners[i]);
        if (clipped || !isSmall(s)) draw(viewIndex, s, t.word, share, shares);
    }
}

void main() {
    bool overflowed = queue.count > params.queueRoom;
    uint count = queue.count;
    if (overflowed) {
        count = 0u;
        for (int v = 0; v < int(params.views); v++) count = max(count, triangleCount(v) * params.views);
    }
    for (uint i = gl_WorkGroupID.x; i < count; i += gl_NumWorkGroups.x) {
        LargeWork w = LargeWork(i / params.views, i % params.views << 24 | 1u << 12);
        if (!overflowed) w = work[i];
        drawShare(int(w.share >> 24), w.triangle, int(w.share & 0xfffu), int(w.share >> 12 & 0xfffu));
    }
}
