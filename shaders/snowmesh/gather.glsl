// Adds up the drifts over a workgroup's columns. The group first picks out those
// that reach its block, so a column pays for few of the tile's. They come in any
// order, and are summed as whole numbers so that the order changes no bit.
#ifndef SNOWMESH_GATHER
#define SNOWMESH_GATHER
#include "snowmesh/height.glsl"

layout(std430, binding = 5) readonly buffer DriftBlock { Drift drifts[]; };

const int DRIFTS_AT_ONCE = 96;
const float SUM_UNIT = 1.0 / 65536.0;

shared int picked[DRIFTS_AT_ONCE]; // indices into drifts
shared int pickedCount;

bool overlaps(Drift d, ivec2 low, ivec2 high) {
    return all(lessThanEqual(d.low, high)) && all(greaterThanEqual(d.high, low));
}

// The whole workgroup calls this, each thread for one vertex, in finest cells.
Shaping gatherDrifts(TileJob job, ivec2 block, int thread, ivec2 finest) {
    if (!FURNISHED) return Shaping(1.0, 0.0, 0.0);
    int cell = 1 << job.level;
    ivec2 low = (job.first - 1 + block * BLOCK_CELLS) * cell, high = low + (APRON_SIDE - 1) * cell;
    Weather weather = weatherAt(params, job.level, finest);
    ivec3 sum = ivec3(1.0 / SUM_UNIT, 0, 0); // the members of Shaping, in SUM_UNIT
    for (int first = 0; first < job.drifts; first += DRIFTS_AT_ONCE) {
        if (thread == 0) pickedCount = 0;
        barrier();
        int mine = job.firstDrift + first + thread;
        if (thread < min(job.drifts - first, DRIFTS_AT_ONCE) && overlaps(drifts[mine], low, high)) picked[atomicAdd(pickedCount, 1)] = mine;
        barrier();
        for (int i = pickedCount - 1; i >= 0; i--) {
            Drift d = drifts[picked[i]];
            if (!overlaps(d, finest, finest)) continue;
            Shaping s = shapeOf(d, finest, weather);
            ivec3 whole = ivec3(round(vec3(s.open, s.shade, s.lift) / SUM_UNIT));
            sum = ivec3(min(sum.x, whole.x), sum.yz + whole.yz);
        }
        barrier();
    }
    return Shaping(float(sum.x) * SUM_UNIT, float(sum.y) * SUM_UNIT, float(sum.z) * SUM_UNIT);
}

#endif
