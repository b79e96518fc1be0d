// One invocation traces one cosine ray of a work pixel, and queues what it hits.
// Most rays reach the sky, so lighting the hits here would leave most lanes idle.
#version 460
#include "reservoir/path.glsl"

layout(binding = 0) readonly buffer SurfaceBlock { WorkSurface surfaces[]; };
layout(binding = 1) writeonly buffer PathBlock { Path paths[]; };
layout(binding = 2) buffer QueueBlock {
    BounceQueue queue;
    int queued[];
};

// The least that every device can dispatch along an axis.
const uint MAX_GROUPS = 65535u;

void main() {
    ivec2 cell = ivec2(gl_GlobalInvocationID.xy);
    if (!inGrid(cell)) return;
    Site site = siteOf(surfaces[gridIndex(cell)], view.lens);
    if (site.object == OBJECT_SKY) return;
    int number = int(gl_GlobalInvocationID.z), index = pathIndex(cell, number);
    Ray ray = pathRay(cell, site, number);
    Hit hit = trace(ray, DIFFUSE);
    paths[index] = Path(hit.t, hit.object, hit.part, 0u, 0u);
    if (hit.object == OBJECT_SKY) return;
    uint at = atomicAdd(queue.count, 1u);
    queued[at] = index;
    if (at % BOUNCE_GROUP == 0u) atomicMax(queue.groups[0], min(at / BOUNCE_GROUP + 1u, MAX_GROUPS));
}
