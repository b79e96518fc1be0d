// The queue of the listed clusters that are worth drawing. The early ones fill it from
// its start and the late ones from its end, so it holds whatever the lists do.
#ifndef RASTER_CLUSTERS
#define RASTER_CLUSTERS
#include "layout/cull.glsl"
#include "layout/raster.glsl"
#include "layout/snow.glsl"
#include "lib/props.glsl"

#ifndef CLUSTER_ACCESS
#define CLUSTER_ACCESS readonly
#endif
layout(binding = 7) CLUSTER_ACCESS buffer ClusterQueueBlock {
    RasterQueue sifted[2]; // early and late
    uint queuedClusters[]; // place in the lists * VIEW_COUNT + view
};

uint clusterPlace(uint late, uint n) {
    return late == 0u ? n : LIST_ROOM - 1u - n;
}

#endif
