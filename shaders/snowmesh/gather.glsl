// Adds up the drifts over a workgroup's columns. The group first picks out those
// that reach its block, so a column pays for few of the tile's. They come in any
// order, and are summed as whole numbers so that the order changes no bit.
#ifndef SNOWMESH_GATHER
#define SNOWMESH_GATHER
#include "snowmesh/height.glsl"

layout(std430, binding = 6) readonly buffer DriftBlock { Drift drifts[]; };

const int DRIFTS_AT_ONCE = 96;
const float SUM_UNIT = 1.0 / 65536.0;

shared Drift picked[DRIFTS_AT_ONCE];
shared int pickedCount;
shared ivec3 sums[APRON_SIDE * APRON_SIDE]; // the members of Shaping, in SUM_UNIT

bool overlaps(Drift d, ivec2 low, ivec2 high) {
    return all(lessThanEqual(d.low, high)) && all(greaterThanEqual(d.high, low));
}

ivec3 addPicked(ivec3 sum, int level, ivec2 finest) {
    Weather weather = weatherAt(params, level, finest);
    for (int i = 0; i < pickedCount; i++) {
        if (!overlaps(picked[i], finest, finest)) continue;
        Shaping s = shapeOf(picked[i], finest, weather);
        ivec3 whole = ivec3(round(vec3(s.open, s.shade, s.lift) / SUM_UNIT));
        sum = ivec3(min(sum.x, whole.x), sum.yz + whole.yz);
    }
    return sum;
}

// The whole workgroup calls this. Thread t gets the sums of columns t, t + THREADS, ...
void gatherDrifts(TileJob job, ivec2 block, int thread) {
    int cell = 1 << job.level;
    ivec2 low = (job.first - 1 + block * BLOCK_CELLS) * cell, high = low + (APRON_SIDE - 1) * cell;
    for (int i = thread; i < APRON_SIDE * APRON_SIDE; i += THREADS) sums[i] = ivec3(1.0 / SUM_UNIT, 0, 0);
    for (int first = 0; first < job.drifts; first += DRIFTS_AT_ONCE) {
        if (thread == 0) pickedCount = 0;
        barrier();
        if (thread < min(job.drifts - first, DRIFTS_AT_ONCE)) {
            Drift d = drifts[job.firstDrift + first + thread];
            if (overlaps(d, low, high)) picked[atomicAdd(pickedCount, 1)] = d;
        }
        barrier();
        for (int i = thread; i < APRON_SIDE * APRON_SIDE && pickedCount > 0; i += THREADS) {
            sums[i] = addPicked(sums[i], job.level, low + ivec2(i % APRON_SIDE, i / APRON_SIDE) * cell);
        }
        barrier();
    }
}

Shaping gathered(int column) {
    vec3 sum = vec3(sums[column]) * SUM_UNIT;
    return Shaping(sum.x, sum.y, sum.z);
}

#endif
