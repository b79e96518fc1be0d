// One invocation tops off a built tile's summary and enters it in the table.
#version 460
#include "layout/build.glsl"
#include "layout/snow.glsl"

layout(local_size_x = 32) in;

layout(push_constant) uniform Push { BuildParams params; };
layout(std430, binding = 0) readonly buffer JobBlock { TileJob jobs[]; };
layout(std430, binding = 1) buffer SummaryBlock { int tileSummaries[]; };
layout(std430, binding = 2) writeonly buffer TableBlock { int tileTable[]; };

void main() {
    uint job = gl_GlobalInvocationID.x;
    if (job >= params.jobs) return;
    int slot = jobs[job].slot, summary = slot * SUMMARY_WORDS;
    int top = tileSummaries[summary + SUMMARY_MAX16];
    [[unroll]] for (int i = SUMMARY_MAX16 + 1; i < SUMMARY_MAX64; i++) top = max(top, tileSummaries[summary + i]);
    tileSummaries[summary + SUMMARY_MAX64] = top;
    tileSummaries[summary + SUMMARY_STAMP] = int(params.stamp);
    tileTable[jobs[job].entry] = slot;
}
