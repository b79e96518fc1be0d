// One invocation keeps a work pixel's reservoir for the next frame, and merges a
// neighbour's into it first if the budget gives the pixel this turn.
#version 460
#include "reservoir/merge.glsl"

layout(binding = 0) readonly buffer SurfaceBlock { WorkSurface surfaces[]; };
layout(binding = 1) readonly buffer RowBlock { Reservoir rows[]; };
layout(binding = 2) writeonly buffer KeptBlock { Reservoir kept[]; };
layout(binding = 3) writeonly buffer LightBlock { WorkLight lights[]; };
layout(binding = 4) buffer LinkBlock { Link links[]; };
layout(binding = 5) buffer CountBlock { WorkCounts counts; };

// The widest spacing of the 3×3 neighbourhood, in work pixels.
const float WIDEST = 8.0;

// A neighbour less alike than this would add more noise than it removes.
const float LEAST_LIKENESS = 0.4;

// Phases are spread evenly over the grid and advance by the budget, so each
// frame spends the budget's share and no pixel waits longer than its inverse.
bool hasTurn(ivec2 cell) {
    uvec2 square = uvec2(cell >> sampling.turnShift) * R2_STEP;
    uint phase = ((square.x + square.y) >> 16) + view.frame * sampling.budget;
    return phase % BUDGET_WHOLE < sampling.budget;
}

// The first of the eight neighbours, from a random start, that is like this
// site; -1 if none is. It looks at geometry alone: samples would bias it.
int findNeighbour(ivec2 cell, Site here, inout Rng rng) {
    float spacing = mix(1.0, WIDEST, random(rng)), angle = 2.0 * PI * random(rng);
    for (int i = 0; i < 8; i++, angle += 0.75 * PI) {
        ivec2 tap = cell + ivec2(round(spacing * vec2(cos(angle), sin(angle))));
        if (inGrid(tap) && likeness(here, siteOf(surfaces[gridIndex(tap)], view.lens), spacing) > LEAST_LIKENESS) return gridIndex(tap);
    }
    return -1;
}

void main() {
    ivec2 cell = ivec2(gl_GlobalInvocationID.xy);
    if (!inGrid(cell)) return;
    int index = gridIndex(cell);
    Reservoir r = rows[index];
    Site here = siteOf(surfaces[index], view.lens);

    if (here.object != OBJECT_SKY && hasTurn(cell)) {
        links[index].flags |= LINK_SPATIAL;
        atomicAdd(counts.spatial, 1u);
        Rng rng = workRng(cell, STREAM_SPATIAL);
        int neighbour = lampSet.count > 0 ? findNeighbour(cell, here, rng) : -1;
        if (neighbour >= 0) {
            Site there = siteOf(surfaces[neighbour], view.lens);
            lights[index].lamps = packLight(merge(r, here, rows[neighbour], there, false, random(rng)));
        }
    }
    kept[index] = r;
}
