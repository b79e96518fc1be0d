// How many clusters of a prop are drawn. A part is up to PART_CLUSTERS clusters of one
// instance. Parts are numbered in the scene's order, and so the lists are too.
#ifndef PROPS_JUDGE
#define PROPS_JUDGE
#include "layout/cull.glsl"
#include "lib/props.glsl"

layout(local_size_x = PROP_GROUP) in;

layout(push_constant) uniform Push { PropParams params; };
layout(binding = 0) readonly buffer PartBlock { uvec2 parts[]; }; // instance, first cluster in its LOD

// A prop is left out once its radius is under this share of the error allowed.
const float LEAST_RADIUS = 0.3;

// The first of a part's clusters and how many it has, when so much error is allowed.
uvec2 drawnClusters(PropModel model, uint first, float error) {
    PropLod drawn = model.lods[0];
    [[unroll]] for (int i = 1; i < PROP_LODS; i++) {
        if (model.lods[i].error < error) drawn = model.lods[i];
    }
    int count = clamp(int(drawn.clusters) - int(first), 0, PART_CLUSTERS);
    return uvec2(drawn.firstCluster + first, model.sphere.w < LEAST_RADIUS * error ? 0 : count);
}

// Where the clusters that a workgroup would list are tallied.
uint tallyOf(uint group, uint counter) {
    return counter * ((params.parts + PROP_GROUP - 1u) / PROP_GROUP) + group;
}

#endif
