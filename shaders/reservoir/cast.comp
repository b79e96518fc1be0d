// One invocation traces one cosine ray of a work pixel, and queues what it hits.
// Most rays reach the sky, so lighting the hits here would leave most lanes idle.
#version 460
#include "reservoir/path.glsl"
#include "reservoir/queue.glsl"

layout(binding = 0) readonly buffer SurfaceBlock { WorkSurface surfaces[]; };
layout(binding = 1) writeonly buffer PathBlock { Path paths[]; };
layout(binding = 2) buffer RayBlock { RayCounts rayCounts; };
layout(binding = 3) buffer HitBlock {
    Queue hits;
    int hitPaths[];
};

void main() {
    ivec2 cell;
    if (!dequeue(QUEUE_CASTERS, cell)) return;
    int number = int(gl_WorkGroupID.z), index = pathIndex(cell, number);
    Ray ray = pathRay(cell, surfaces[gridIndex(cell)], number);
    if (ownEntry() == 0u) atomicAdd(rayCounts.initial, plan.queues[QUEUE_CASTERS].count);
    Hit hit = trace(ray, DIFFUSE);
    paths[index] = Path(hit.t, hit.object, hit.part, 0u, 0u);
    if (hit.object == OBJECT_SKY) return;
    uint at = atomicAdd(hits.count, 1u);
    hitPaths[at] = index;
    if (at % QUEUE_GROUP != 0u) return;
    uvec2 groups = groupsFor(at + 1u);
    atomicMax(hits.groups[0], groups.x);
    atomicMax(hits.groups[1], groups.y);
}
