// Which patches make up the surface, and which of them a view sees.
#ifndef SNOWMESH_SELECT
#define SNOWMESH_SELECT
#include "lib/frustum.glsl"
#include "lib/patch.glsl"

// Covers a neighbour's border vertices when it holds a later version, in metres.
const float VERSION_SLACK = 0.02;

// The candidate that this invocation judges. Candidates are numbered in a fixed
// world order: by step, then row by row. False past the end of its step.
bool candidate(out Patch p) {
    int group = int(gl_WorkGroupID.x), step = 0;
    while (step < lod.topStep && group >= lod.steps[step + 1].firstGroup) step++;
    int index = (group - lod.steps[step].firstGroup) * CULL_GROUP + int(gl_LocalInvocationIndex);
    ivec2 patches = lod.steps[step].patches;
    p = Patch(step, ivec2(index % max(patches.x, 1), index / max(patches.x, 1)));
    return index < patches.x * patches.y;
}

// Whether a patch of a level comes within a step's range. A patch and its
// children both ask this about it, and must hear the same.
bool within(ivec2 worldPatch, int level, int step) {
    int shift = PATCH_SHIFT + level;
    precise vec2 low = fromFinest(worldPatch << shift), high = fromFinest((worldPatch + 1) << shift);
    precise vec2 gap = clamp(lod.centre, low, high) - lod.centre;
    precise float squared = gap.x * gap.x + gap.y * gap.y + lod.clearance * lod.clearance;
    return squared < lod.steps[step].range * lod.steps[step].range;
}

// A patch is drawn when its parent gives way to finer ones and it does not.
bool selected(Patch p) {
    int level = lod.steps[p.step].level;
    ivec2 worldPatch = lod.steps[p.step].window + p.local;
    if (p.step > 0 && within(worldPatch, level, p.step - 1)) return false;
    if (p.step == lod.topStep) return true;
    int parentLevel = lod.steps[p.step + 1].level;
    return within(worldPatch >> (parentLevel - level), parentLevel, p.step);
}

ivec2 patchSpan(int level, ivec2 finest) {
    ivec2 vertex = (finest >> level) - lod.levels[level].origin;
    ivec2 local = (vertex & (TILE_CELLS - 1)) >> PATCH_SHIFT;
    int at = slotOf(level, vertex) * SUMMARY_WORDS + local.y * TILE_PATCHES + local.x;
    return ivec2(tileSummaries[at + SUMMARY_PATCH_LOW], tileSummaries[at + SUMMARY_PATCH_HIGH]);
}

// Holds a patch at any morph.
Box patchBox(Patch p) {
    int level = lod.steps[p.step].level;
    ivec2 first = finestVertex(p, ivec2(0));
    ivec2 own = patchSpan(level, first), parent = patchSpan(lod.steps[min(p.step + 1, lod.topStep)].level, first);
    vec2 corner = fromFinest(first);
    vec3 low = vec3(corner.x, fromHeight(min(own.x, parent.x)) - VERSION_SLACK, corner.y);
    vec3 high = low + float(PATCH_CELLS) * cellSize(level);
    high.y = fromHeight(max(own.y, parent.y)) + VERSION_SLACK;
    return Box(0.5 * (high + low), 0.5 * (high - low));
}

#endif
