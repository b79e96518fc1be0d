// One workgroup builds a block of one tile: heights, shading texels and the
// block's part of the tile's summary. It sees the job, the ground and the marks, nothing else.
#ifndef SNOWMESH_BUILD
#define SNOWMESH_BUILD
#include "layout/snow.glsl"
#include "snowmesh/gather.glsl"
#include "snowmesh/height.glsl"

layout(local_size_x = THREADS) in;

layout(std430, binding = 2) writeonly buffer HeightBlock { int tileHeights[]; };
layout(std430, binding = 3) writeonly buffer TexelBlock { uvec2 tileTexels[]; };
layout(std430, binding = 4) writeonly buffer SummaryBlock { int tileSummaries[]; };

const int NODES = BLOCK_CELLS / 4; // of 4×4 cells, along a side

shared Column columns[APRON_SIDE * APRON_SIDE];
shared int heights[SIDE * SIDE];
shared ivec2 nodeSpans[NODES * NODES];

// What marks change in a column: the snow's depth, and how packed it is.
#ifdef MARKED
#include "snowmesh/edit.glsl"
shared vec2 changes[APRON_SIDE * APRON_SIDE];
vec2 changeIn(int column) { return changes[column]; }
#else
vec2 changeIn(int column) { return vec2(0); }
#endif

// The rise from one column to another, under one amount of snow. Neighbours may
// hold another version, and that step of 2 mm must not show as a crease.
float rise(int from, int to, float amount) {
    return float(columns[to].ground - columns[from].ground) * HEIGHT_UNIT +
           snowDepth(columns[to], amount) - snowDepth(columns[from], amount) + (changeIn(to).x - changeIn(from).x);
}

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

// Each thread takes one column. Those that are left over repeat the last, as the
// whole workgroup must meet at the barriers.
void buildColumn(TileJob job, ivec2 block, int thread) {
    int i = min(thread, APRON_SIDE * APRON_SIDE - 1);
    ivec2 cells = block * BLOCK_CELLS + ivec2(i % APRON_SIDE, i / APRON_SIDE), vertex = job.first - 1 + cells;
    Column column = columnAt(job, cells, gathered(i));
    if (i == thread) columns[i] = column;
#ifdef MARKED
    float amount = amountAt(job, vertex);
    vec2 change = edited(job, block, thread, vertex * (1 << job.level), amount, snowDepth(column, amount));
    if (i == thread) changes[i] = change;
#endif
}

void buildVertex(TileJob job, ivec2 block, ivec2 inBlock) {
    ivec2 local = block * BLOCK_CELLS + inBlock;
    float amount = amountAt(job, job.first + local);

    int at = (inBlock.y + 1) * APRON_SIDE + inBlock.x + 1;
    float depth = max(snowDepth(columns[at], amount) + changeIn(at).x, 0.0);
    int height = columns[at].ground + int(round(depth / HEIGHT_UNIT));
    heights[inBlock.y * SIDE + inBlock.x] = height;

    // The next block writes the vertices that the two share.
    ivec2 last = mix(ivec2(BLOCK_CELLS - 1), ivec2(BLOCK_CELLS), equal(local, ivec2(TILE_CELLS)));
    if (any(greaterThan(inBlock, last))) return;

    vec2 slope = vec2(rise(at - 1, at + 1, amount), rise(at - APRON_SIDE, at + APRON_SIDE, amount)) /
                 (2.0 * FINEST_CELL * float(1 << job.level));
    int address = job.slot * TILE_VERTICES + local.y * TILE_SIDE + local.x;
    tileHeights[address] = height;
    const float steepest = 6e4; // that a half float holds
    uint grain = packSnorm4x8(vec4(0, 0, exposure(columns[at]), changeIn(at).y));
    tileTexels[address] = uvec2(packHalf2x16(clamp(slope, -steepest, steepest)), packHalf2x16(vec2(depth, 0)) | grain);
}

ivec2 joinSpans(ivec2 a, ivec2 b) {
    return ivec2(min(a.x, b.x), max(a.y, b.y));
}

void summarizeNode(int summary, ivec2 block, ivec2 node) {
    int first = 4 * (node.y * SIDE + node.x);
    ivec2 span = ivec2(heights[first]);
    for (int z = 0; z <= 4; z++) {
        [[unroll]] for (int x = 0; x <= 4; x++) span = joinSpans(span, ivec2(heights[first + z * SIDE + x]));
    }
    nodeSpans[node.y * NODES + node.x] = span;
    ivec2 at = block * NODES + node;
    tileSummaries[summary + SUMMARY_MAX4 + at.y * (TILE_CELLS / 4) + at.x] = span.y;
}

void summarizeBlock(int summary, ivec2 block) {
    int top = nodeSpans[0].y;
    [[unroll]] for (int i = 0; i < 4; i++) {
        ivec2 inBlock = ivec2(i & 1, i >> 1), at = block * 2 + inBlock;
        int n = 2 * (inBlock.y * NODES + inBlock.x);
        ivec2 span = joinSpans(joinSpans(nodeSpans[n], nodeSpans[n + 1]),
                               joinSpans(nodeSpans[n + NODES], nodeSpans[n + NODES + 1]));
        tileSummaries[summary + SUMMARY_PATCH_LOW + at.y * TILE_PATCHES + at.x] = span.x;
        tileSummaries[summary + SUMMARY_PATCH_HIGH + at.y * TILE_PATCHES + at.x] = span.y;
        top = max(top, span.y);
    }
    tileSummaries[summary + SUMMARY_MAX16 + block.y * (TILE_CELLS / BLOCK_CELLS) + block.x] = top;
}

void main() {
    TileJob job = jobs[params.firstJob + gl_WorkGroupID.z];
    ivec2 block = ivec2(gl_WorkGroupID.xy);
    int thread = int(gl_LocalInvocationIndex), summary = job.slot * SUMMARY_WORDS;

    gatherDrifts(job, block, thread);
    buildColumn(job, block, thread);
    barrier();
    for (int i = thread; i < SIDE * SIDE; i += THREADS) buildVertex(job, block, ivec2(i % SIDE, i / SIDE));
    barrier();
    if (thread < NODES * NODES) summarizeNode(summary, block, ivec2(thread % NODES, thread / NODES));
    barrier();
    if (thread == 0) summarizeBlock(summary, block);
}

#endif
