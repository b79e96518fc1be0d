// A few invocations draw one medium triangle.
#version 460
#define QUEUE_ACCESS readonly
#include "raster/screen.glsl"

const int LANES = MEDIUM_LANES.x * MEDIUM_LANES.y;

layout(local_size_x = LANES * MEDIUM_GROUP) in;

layout(constant_id = 1) const bool LATE = false;

void main() {
    uint n = gl_GlobalInvocationID.x / LANES, lane = gl_GlobalInvocationID.x % LANES;
    if (n >= min(queues.medium[uint(LATE)].count, mediumRoom())) return;
    MediumTriangle m = mediums[mediumPlace(n)];
    ScreenTriangle t;
    t.depths = m.depths, t.word = m.word, t.view = CAMERA_ONLY ? 0 : m.a.x & 7;
    t.a = ivec2(m.a.x >> 3, m.a.y);
    t.b = t.a + (ivec2(m.sides.x << 16, m.sides.x) >> 16), t.c = t.a + (ivec2(m.sides.y << 16, m.sides.y) >> 16);
    fetchMask(t);
    drawNarrow(t, ivec2(lane % MEDIUM_LANES.x, lane / MEDIUM_LANES.x), MEDIUM_LANES);
}
