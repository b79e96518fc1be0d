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
layout(binding = 4) readonly buffer CountBlock { WorkCounts counts; };

bool hasTurn(ivec2 cell, uint flags) {
    if (!samplingHas(SAMPLING_ADAPTIVE)) return phaseOf(cell) < sampling.budget;
    return priorityOf(cell, bitfieldExtract(flags, LINK_PRESSURE, 8)) >= counts.cutoff;
}

// The way to a like neighbour on the lattice, or 0 if the pixel is on it or has none.
ivec2 findSource(ivec2 cell, Site here) {
    ivec2 apart = offLattice(cell), source = ivec2(0);
    // On the grid's rim there is only one side, and the light would lean to it.
    if (!inGrid(cell - apart) || !inGrid(cell + apart)) return source;
    // The side that is tried first changes, or the light would lean one way.
    int first = int(hashU(view.frame + view.seed) & 3u);
    for (int i = 0; i < 4 && source == ivec2(0) && apart != ivec2(0); i++) {
        ivec2 way = apart * (2 * ivec2((i ^ first) & 1, (i ^ first) >> 1) - 1);
        Site other = siteOf(surfaces[gridIndex(cell + way)], view.lens);
        if (likeness(here, other, 1.0) > LEAST_LIKENESS) source = way;
    }
    return source;
}

// The flags of a pixel that shows a surface.
uint decide(ivec2 cell, WorkSurface surface, Link link) {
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
    uint ambient = uint(sourceOf(flags) == ivec2(0)) << QUEUE_CASTERS | uint(ambientTurn) << QUEUE_AMBIENT_TURNS;
    return 1u << QUEUE_SURFACES | ambient | lamps;
}

int evenBits(int x) { return (x & 1) | (x >> 1 & 2) | (x >> 2 & 4) | (x >> 3 & 8); }

// The workgroup counts its pixels in each queue, three to a word.
const int COUNT_BITS = 10, PER_WORD = 3, WORDS = (QUEUES + PER_WORD - 1) / PER_WORD;

uint countIn(uint word, int kind) { return bitfieldExtract(word, kind % PER_WORD * COUNT_BITS, COUNT_BITS); }

shared uint joining[WORDS], starts[QUEUES];

// With no producers, their queues only count.
void reserve(int kind, uint count) {
    uint first = atomicAdd(plan.queues[kind].count, count);
    bool ofLamps = kind == QUEUE_WARY || kind == QUEUE_CALM || kind == QUEUE_TURNS;
    uvec2 groups = groupsFor(ofLamps && manifest.count == 0 ? 0u : first + count);
    atomicMax(plan.queues[kind].groups[0], groups.x);
    atomicMax(plan.queues[kind].groups[1], groups.y);
    starts[kind] = first;
}

void main() {
    int lane = int(gl_LocalInvocationIndex);
    if (lane < WORDS) joining[lane] = 0u;
    barrier();

    // Along a Z curve, so that any run of lanes covers a compact patch.
    ivec2 cell = ivec2(gl_WorkGroupID.xy * gl_WorkGroupSize.xy) + ivec2(evenBits(lane), evenBits(lane >> 1));
    int index = gridIndex(clampToGrid(cell));
    uint joins = 0u, ahead[WORDS];
    if (inGrid(cell) && objectOf(surfaces[index]) != OBJECT_SKY) {
        uint flags = decide(cell, surfaces[index], links[index]);
        links[index].flags = flags;
        joins = queuesOf(flags, surfaces[index]);
    }
    [[unroll]] for (int i = 0; i < WORDS; i++) {
        uint bits = joins >> i * PER_WORD, ones = (bits & 1u) | (bits >> 1 & 1u) << COUNT_BITS | (bits >> 2 & 1u) << 2 * COUNT_BITS;
        if (ones != 0u) ahead[i] = atomicAdd(joining[i], ones);
    }
    barrier();
    if (lane < QUEUES) reserve(lane, countIn(joining[lane / PER_WORD], lane));
    barrier();
    [[unroll]] for (int i = 0; i < QUEUES; i++) {
        if ((joins >> i & 1u) != 0u) queuedCells[queueStart(i) + starts[i] + countIn(ahead[i / PER_WORD], i)] = uint(cell.x | cell.y << 16);
    }
}
