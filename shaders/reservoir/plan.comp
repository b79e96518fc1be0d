// One invocation decides which rays a work pixel sends on this frame: whether it
// has paths of its own, whether its temporal merge traces the whole scene, and
// whether it spends spatial reuse. A workgroup's entries in a queue lie side by
// side, so that rays which run together start close together.
#version 460
#define OWN_WORKGROUP
#define QUEUE_ACCESS
#include "reservoir/budget.glsl"
#include "reservoir/calm.glsl"
#include "reservoir/queue.glsl"

layout(local_size_x = 16, local_size_y = 16) in;

layout(binding = 2) readonly buffer SurfaceBlock { WorkSurface surfaces[]; };
layout(binding = 3) buffer LinkBlock { Link links[]; };
layout(binding = 4) buffer CountBlock { WorkCounts counts; };

bool hasTurn(ivec2 cell, uint flags) {
    if (!samplingHas(SAMPLING_ADAPTIVE)) return phaseOf(cell) < sampling.budget;
    return priorityOf(cell, bitfieldExtract(flags, LINK_PRESSURE, 8)) >= counts.cutoff;
}

// The way to a like neighbour on the lattice, or 0 if the pixel is on it or has none.
ivec2 findSource(ivec2 cell, Site here) {
    ivec2 apart = offLattice(cell), source = ivec2(0);
    // The side that is tried first changes, or the light would lean one way.
    int first = int(hashU(view.frame + view.seed) & 3u);
    for (int i = 0; i < 4 && source == ivec2(0) && apart != ivec2(0); i++) {
        ivec2 way = apart * (2 * ivec2((i ^ first) & 1, (i ^ first) >> 1) - 1);
        Site other = siteOf(surfaces[gridIndex(clampToGrid(cell + way))], view.lens);
        if (inGrid(cell + way) && likeness(here, other, 1.0) > LEAST_LIKENESS) source = way;
    }
    return source;
}

// The flags of a pixel that shows a surface.
uint plan(ivec2 cell, WorkSurface surface, Link link) {
    Site here = siteOf(surface, view.lens);
    bool spares = isThrifty(surface);
    ivec2 source = spares ? findSource(cell, here) : ivec2(0);
    link.flags |= uint(source.x + 1 | source.y + 1 << 2) << LINK_SOURCE;
    if (spares && isCalm(here, link.nearest)) link.flags |= LINK_CALM;
    if (samplingHas(SAMPLING_REUSED) && hasTurn(cell, link.flags)) link.flags |= LINK_SPATIAL;
    return link.flags;
}

// A bit for each queue that a pixel joins.
uint queuesOf(uint flags, WorkSurface surface) {
    bool calm = (flags & LINK_CALM) != 0u, turn = (flags & LINK_SPATIAL) != 0u;
    uint lamps = 1u << (calm ? QUEUE_CALM : QUEUE_WARY) | uint(turn) << QUEUE_TURNS;
    // A settled pixel's history has averaged more than an untraced merge could bring it.
    bool ambientTurn = turn && (isYoung(surface) || samplingHas(SAMPLING_EXACT));
    return (manifest.count > 0 ? lamps : 0u) | uint(sourceOf(flags) == ivec2(0)) << QUEUE_CASTERS | uint(ambientTurn) << QUEUE_AMBIENT_TURNS;
}

// How many of the workgroup's pixels join each queue, and then where in it they start.
shared uint joining[QUEUES];
shared uint turns;

void main() {
    int lane = int(gl_LocalInvocationIndex);
    if (lane < QUEUES) joining[lane] = 0u;
    if (lane == 0) turns = 0u;
    barrier();

    ivec2 cell = ivec2(gl_GlobalInvocationID.xy);
    int index = gridIndex(clampToGrid(cell));
    uint joins = 0u, places[QUEUES];
    if (inGrid(cell) && objectOf(surfaces[index]) != OBJECT_SKY) {
        uint flags = plan(cell, surfaces[index], links[index]);
        links[index].flags = flags;
        if ((flags & LINK_SPATIAL) != 0u) atomicAdd(turns, 1u);
        joins = queuesOf(flags, surfaces[index]);
    }
    [[unroll]] for (int i = 0; i < QUEUES; i++) {
        if ((joins >> i & 1u) != 0u) places[i] = atomicAdd(joining[i], 1u);
    }
    barrier();
    if (lane == 0) atomicAdd(counts.spatial, turns);
    if (lane < QUEUES) {
        uint added = joining[lane], first = atomicAdd(queues[lane].count, added);
        uvec2 groups = groupsFor(first + added);
        atomicMax(queues[lane].groups[0], groups.x);
        atomicMax(queues[lane].groups[1], groups.y);
        joining[lane] = first;
    }
    barrier();
    [[unroll]] for (int i = 0; i < QUEUES; i++) {
        if ((joins >> i & 1u) != 0u) queuedCells[queueStart(i) + joining[i] + places[i]] = uint(cell.x | cell.y << 16);
    }
}
