// One invocation does as in cluster.vert, and hands on what a triangle's mask needs.
#version 460
#include "lib/props.glsl"

layout(push_constant) uniform Push { int viewIndex; };

layout(location = 0) flat out uint word;
layout(location = 1) flat out uvec4 corners;
layout(location = 2) out vec3 weights;

void main() {
    ListedCluster cluster = listedClusters[gl_InstanceIndex];
    uint triangle = uint(gl_VertexIndex) / 3u, corner = uint(gl_VertexIndex) % 3u;
    word = PROP_BIT | uint(gl_InstanceIndex) << CLUSTER_BITS | triangle;
    weights = vec3(equal(uvec3(corner), uvec3(0, 1, 2)));
    corners = uvec4(0);
    gl_Position = vec4(0, 0, 0, 1);
    if (!holds(cluster, triangle)) return;
    corners = clusterTriangle(cluster, triangle);
    gl_Position = toClip(viewIndex, clusterVertex(cluster, triangle, corner));
}
