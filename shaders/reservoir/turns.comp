// One invocation says whether a work pixel spends spatial reuse on this frame.
#version 460
#include "reservoir/budget.glsl"

layout(binding = 0) readonly buffer SurfaceBlock { WorkSurface surfaces[]; };
layout(binding = 1) buffer LinkBlock { Link links[]; };
layout(binding = 2) buffer CountBlock { WorkCounts counts; };

bool hasTurn(ivec2 cell, uint flags) {
    if (!samplingHas(SAMPLING_ADAPTIVE)) return phaseOf(cell) < sampling.budget;
    return priorityOf(cell, bitfieldExtract(flags, LINK_PRESSURE, 8)) >= counts.cutoff;
}

void main() {
    ivec2 cell = ivec2(gl_GlobalInvocationID.xy);
    if (!inGrid(cell)) return;
    int index = gridIndex(cell);
    if (objectOf(surfaces[index]) == OBJECT_SKY || !hasTurn(cell, links[index].flags)) return;
    links[index].flags |= LINK_SPATIAL;
    atomicAdd(counts.spatial, 1u);
}
