// A few invocations draw one medium triangle.
#version 460
#define QUEUE_ACCESS readonly
#include "raster/screen.glsl"

layout(local_size_x = RASTER_GROUP) in;

layout(constant_id = 1) const bool LATE = false;

void main() {
    ivec2 lanes = mediumLanes(LATE);
    uint n = gl_GlobalInvocationID.x / (lanes.x * lanes.y), lane = gl_GlobalInvocationID.x % (lanes.x * lanes.y);
    if (n >= min(queues.medium[uint(LATE)].count, mediumRoom(LATE))) return;
    MediumTriangle m = mediums[n];
    ScreenTriangle t;
    t.depths = m.depths, t.word = m.word, t.view = CAMERA_ONLY ? 0 : m.a.x & (1 << MEDIUM_VIEW_BITS) - 1;
    t.a = ivec2(m.a.x >> MEDIUM_VIEW_BITS, m.a.y);
    t.b = t.a + (ivec2(m.sides.x << 16, m.sides.x) >> 16), t.c = t.a + (ivec2(m.sides.y << 16, m.sides.y) >> 16);
    fetchMask(t);
    drawNarrow(t, ivec2(lane % lanes.x, lane / lanes.x), lanes);
}
