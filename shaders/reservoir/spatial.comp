// One invocation merges neighbours' reservoirs with that of a work pixel whose turn it
// is. Only the light of the result is kept: so no reservoir strays from its surface,
// and a pixel whose turn it is not costs nothing.
#version 460
#include "reservoir/merge.glsl"
#include "reservoir/queue.glsl"

layout(binding = 0) readonly buffer SurfaceBlock { WorkSurface candidates[]; };
layout(binding = 1) readonly buffer LinkBlock { Link links[]; };
layout(binding = 2) readonly buffer RowBlock { Reservoir rows[]; };
layout(binding = 3) readonly buffer TintBlock { uint tints[]; };
layout(binding = 4) writeonly buffer LightBlock { uvec4 lights[]; };
layout(binding = 5) buffer FreshBlock { Fresh fresh[]; };
layout(binding = 6) buffer RayBlock { RayCounts rayCounts; };

#include "reservoir/neighbour.glsl"

const bool TRACED = BLOCKERS == BLOCKERS_ALL;

// The widest spacing of the 3×3 neighbourhood, in work pixels. A merge with no rays
// blurs: a young pixel gains more than it loses by that, and a settled one keeps
// to its next neighbours, where no shadow's edge is near.
const float WIDEST_TRACED = 8.0, WIDEST_YOUNG = 4.0, WIDEST_SETTLED = 1.0;

bool isCalm(int index) { return (links[index].flags & LINK_CALM) != 0u; }

void main() {
    ivec2 cell;
    if (!dequeue(CHANNEL == CHANNEL_LAMPS ? QUEUE_TURNS : QUEUE_AMBIENT_TURNS, cell)) return;
    int index = gridIndex(cell);
    Reservoir r = rows[index];
    uint tint = tints[index];
    Site here = siteOf(candidates[index], view.lens);
    bool young = isYoung(candidates[index]);
    Rng rng = workRng(cell, STREAM_SPATIAL + uint(CHANNEL));
    int i = 0;
    [[dont_unroll]] do {
        int neighbour = findNeighbour(cell, TRACED ? WIDEST_TRACED : young ? WIDEST_YOUNG : WIDEST_SETTLED, here, view.lens, rng);
        if (neighbour < 0 || !(TRACED || young || isCalm(index) || isCalm(neighbour))) continue;
        // It makes up the confidence that this pixel lacks. More would only make the two alike.
        Reservoir other = rows[neighbour];
        setConfidence(other, min(confidenceOf(other), max(sampling.confidence - confidenceOf(r), NEIGHBOUR_CONFIDENCE)));
        float brought;
        Light light = merge(r, here, other, siteOf(candidates[neighbour], view.lens), false, random(rng), brought);
        fresh[index].tint = tint = mixTints(tint, tints[neighbour], brought);
        lights[index] = packMerged(light, fresh[index].unshared);
    } while (++i < sampling.taps);
    if (mergeRays > 0u) atomicAdd(rayCounts.spatial, mergeRays);
}
