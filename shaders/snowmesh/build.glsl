// One workgroup builds the heights and shading texels of a block of one tile, a column
// to a thread. It sees the job, the ground and the marks, nothing else.
#ifndef SNOWMESH_BUILD
#define SNOWMESH_BUILD
#include "layout/snow.glsl"
#include "snowmesh/gather.glsl"
#include "snowmesh/height.glsl"
#ifdef MARKED
#include "snowmesh/edit.glsl"
#endif

layout(local_size_x = THREADS) in;

layout(std430, binding = 2) writeonly buffer HeightBlock { int tileHeights[]; };
layout(std430, binding = 3) writeonly buffer TexelBlock { uvec2 tileTexels[]; };

// Each column's height under the snow of the vertex to its west, east, north and south. A
// neighbour may hold another version, and that step of 2 mm must not show as a crease.
shared ivec4 heightsFor[APRON_SIDE * APRON_SIDE];

// The wind packs the crests of dunes and whatever it scours, and drops powder in their lee.
float exposure(Column c) {
    const float crest = 0.1; // metres of relief
    return clamp(c.relief / crest + 1.5 * (1.0 - c.cover) - min(c.lift, 0.0) / SCOUR_MAX, -1.0, 1.0);
}

// The snow on open ground, in the version of the tile that owns a vertex. The apron
// before the job's own tiles takes the nearest of theirs.
float amountAt(TileJob job, ivec2 vertex) {
    ivec2 owner = clamp((vertex >> TILE_SHIFT) - (job.first >> TILE_SHIFT), 0, 1);
    return job.amounts[owner.y * 2 + owner.x];
}

// `change` is what marks do to the depth.
float markedDepth(Column c, float amount, float change) {
    return max(snowDepth(c, amount) + change, 0.0);
}

int heightUnder(Column c, float amount, float change) {
    return c.ground + int(round(markedDepth(c, amount, change) / HEIGHT_UNIT));
}

void main() {
    TileJob job = jobs[params.firstJob + gl_WorkGroupID.z];
    // The threads that are left over repeat the last column, as all must meet at the barriers.
    int thread = int(gl_LocalInvocationIndex), at = min(thread, APRON_SIDE * APRON_SIDE - 1);
    ivec2 block = ivec2(gl_WorkGroupID.xy), inBlock = ivec2(at % APRON_SIDE, at / APRON_SIDE) - 1;
    ivec2 local = block * BLOCK_CELLS + inBlock, vertex = job.first + local, finest = vertex * (1 << job.level);

    Column column = columnAt(job, local + 1, gatherDrifts(job, block, thread, finest));
    float amount = amountAt(job, vertex);
#ifdef MARKED
    vec2 change = edited(job, block, thread, finest, amount, snowDepth(column, amount));
#else
    const vec2 change = vec2(0);
#endif
    if (at == thread) {
        heightsFor[at] = ivec4(heightUnder(column, amountAt(job, vertex - ivec2(1, 0)), change.x),
                               heightUnder(column, amountAt(job, vertex + ivec2(1, 0)), change.x),
                               heightUnder(column, amountAt(job, vertex - ivec2(0, 1)), change.x),
                               heightUnder(column, amountAt(job, vertex + ivec2(0, 1)), change.x));
    }
    barrier();

    // The next block writes the vertices that the two share.
    ivec2 last = mix(ivec2(BLOCK_CELLS - 1), ivec2(BLOCK_CELLS), equal(local, ivec2(TILE_CELLS)));
    if (any(lessThan(inBlock, ivec2(0))) || any(greaterThan(inBlock, last))) return;

    ivec2 rise = ivec2(heightsFor[at + 1].x - heightsFor[at - 1].y, heightsFor[at + APRON_SIDE].z - heightsFor[at - APRON_SIDE].w);
    const float steepest = 6e4; // that a half float holds
    vec2 slope = clamp(vec2(rise) * HEIGHT_UNIT / (2.0 * FINEST_CELL * float(1 << job.level)), -steepest, steepest);
    uint grain = packSnorm4x8(vec4(0, 0, exposure(column), change.y));
    int address = job.slot * TILE_VERTICES + local.y * TILE_SIDE + local.x;
    tileHeights[address] = heightUnder(column, amount, change.x);
    tileTexels[address] = uvec2(packHalf2x16(slope), packHalf2x16(vec2(markedDepth(column, amount, change.x), 0)) | grain);
}

#endif
