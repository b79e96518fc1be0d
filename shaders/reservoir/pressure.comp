// One workgroup finds the pressure on a tile of work pixels, and ranks them for the adaptive budget.
#version 460
#include "reservoir/budget.glsl"

layout(binding = 0) readonly buffer SurfaceBlock { WorkSurface surfaces[]; };
layout(binding = 1) buffer LinkBlock { Link links[]; };
layout(binding = 2) buffer CountBlock { WorkCounts counts; };

// From 0 to 1, how much a pixel stands to gain from its neighbours: most if it was
// just uncovered, less at an edge that it keeps crossing, and a little if it moves fast.
float needOf(ivec2 cell, Link link, uint age) {
    const float atEdge = 0.1, whileYoung = 0.25, perPixelMoved = 0.001, mostForMotion = 0.02;
    if (link.nearest < 0) return link.flags == REJECT_EDGE ? atEdge : 1.0;
    return whileYoung * exp2(-float(min(age, 32u))) + min(perPixelMoved * distance(link.at, vec2(cell)), mostForMotion);
}

// A tile's pressure is half its greatest at this mean need.
const float HALF_PRESSURE = 0.05;

// Needs are summed as integers, in this many steps, so that their order does not matter.
const float NEED_STEPS = 4096.0;

shared uint tileNeed, tileSurfaces, squareSurfaces[WORK_GROUP * WORK_GROUP];

void main() {
    ivec2 local = ivec2(gl_LocalInvocationID.xy), square = local >> sampling.turnShift << sampling.turnShift;
    if (local == ivec2(0)) tileNeed = tileSurfaces = 0u;
    squareSurfaces[gl_LocalInvocationIndex] = 0u;
    barrier();

    ivec2 cell = ivec2(gl_GlobalInvocationID.xy);
    int index = gridIndex(clampToGrid(cell));
    if (inGrid(cell) && objectOf(surfaces[index]) != OBJECT_SKY) {
        atomicAdd(tileNeed, uint(NEED_STEPS * needOf(cell, links[index], ageOf(surfaces[index]))));
        atomicAdd(tileSurfaces, 1u);
        atomicAdd(squareSurfaces[square.y * WORK_GROUP + square.x], 1u);
    }
    barrier();
    if (!inGrid(cell)) return;

    float need = float(tileNeed) / (NEED_STEPS * float(max(tileSurfaces, 1u)));
    uint pressure = uint(255.0 * (1.0 + HALF_PRESSURE) * need / (need + HALF_PRESSURE)), ranked = squareSurfaces[gl_LocalInvocationIndex];
    if (ranked > 0u) atomicAdd(counts.ranked[priorityOf(cell, pressure)], ranked);
    links[index].flags |= pressure << LINK_PRESSURE;
}
