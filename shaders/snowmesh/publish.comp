// One workgroup summarizes the heights of a built tile, and enters it in the table.
// Each thread starts on a node of 4×4 cells.
#version 460
#include "layout/build.glsl"
#include "layout/snow.glsl"

const int NODES = TILE_CELLS / 4; // along a side

layout(local_size_x = NODES, local_size_y = NODES) in;

layout(push_constant) uniform Push { BuildParams params; };
layout(std430, binding = 0) readonly buffer JobBlock { TileJob jobs[]; };
layout(std430, binding = 1) writeonly buffer SummaryBlock { int tileSummaries[]; };
layout(std430, binding = 2) writeonly buffer TableBlock { int tileTable[]; };
layout(std430, binding = 3) readonly buffer HeightBlock { int tileHeights[]; };

// The least and the greatest height of the widest square so far that starts at each node.
shared ivec2 spans[NODES][NODES];

ivec2 join(ivec2 a, ivec2 b) {
    return ivec2(min(a.x, b.x), max(a.y, b.y));
}

ivec2 nodeSpan(int slot, ivec2 node) {
    int first = slot * TILE_VERTICES + 4 * (node.y * TILE_SIDE + node.x);
    ivec2 span = ivec2(tileHeights[first]);
    for (int z = 0; z <= 4; z++) {
        [[unroll]] for (int x = 0; x <= 4; x++) span = join(span, ivec2(tileHeights[first + z * TILE_SIDE + x]));
    }
    return span;
}

void main() {
    int slot = jobs[gl_WorkGroupID.x].slot, summary = slot * SUMMARY_WORDS;
    ivec2 node = ivec2(gl_LocalInvocationID.xy), span = nodeSpan(slot, node);
    tileSummaries[summary + SUMMARY_MAX4 + node.y * NODES + node.x] = span.y;
    spans[node.y][node.x] = span;
    for (int side = 2; side <= NODES; side *= 2) {
        barrier();
        if (((node.x | node.y) & (side - 1)) != 0) continue;
        ivec2 far = node + side / 2;
        span = join(join(span, spans[node.y][far.x]), join(spans[far.y][node.x], spans[far.y][far.x]));
        spans[node.y][node.x] = span;
        int square = summary + (node.y * (NODES / side) + node.x) / side;
        if (4 * side == PATCH_CELLS) {
            tileSummaries[square + SUMMARY_PATCH_LOW] = span.x;
            tileSummaries[square + SUMMARY_PATCH_HIGH] = span.y;
        }
        if (side == 4) tileSummaries[square + SUMMARY_MAX16] = span.y;
    }
    if (gl_LocalInvocationIndex != 0u) return;
    tileSummaries[summary + SUMMARY_MAX64] = span.y;
    tileSummaries[summary + SUMMARY_STAMP] = int(params.stamp);
    tileTable[jobs[gl_WorkGroupID.x].entry] = slot;
}
