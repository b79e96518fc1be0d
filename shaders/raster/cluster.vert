// One invocation places one corner of one triangle of a prop's cluster. The
// instance is the cluster's place in the draw lists.
#version 460
#include "lib/props.glsl"

layout(push_constant) uniform Push { int viewIndex; };

layout(location = 0) flat out uint word;

void main() {
    ListedCluster cluster = listedClusters[gl_InstanceIndex];
    uint triangle = uint(gl_VertexIndex) / 3u;
    word = PROP_BIT | uint(gl_InstanceIndex) << CLUSTER_BITS | triangle;
    // Every cluster is drawn as a full one. The triangles that it lacks shrink to a point.
    gl_Position = vec4(0, 0, 0, 1);
    if (holds(cluster, triangle)) gl_Position = toClip(viewIndex, clusterVertex(cluster, triangle, uint(gl_VertexIndex) % 3u));
}
