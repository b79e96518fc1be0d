// The mask of the triangle that an invocation of the compute rasterizer is drawing.
#ifndef RASTER_HOLES
#define RASTER_HOLES
#include "layout/raster.glsl"
#include "lib/maps.glsl"

// The whole triangle, of which the one on the screen may be a clipped piece.
bool masked = false;
uvec4 maskedTriangle;
mat3 maskedCorners; // x, y and w in clip coordinates

void fetchMask(ScreenTriangle t) {
    masked = false;
    if (!MASKS || (t.word & PROP_BIT) == 0u) return;
    ListedCluster cluster = listedClusters[(t.word & ~PROP_BIT) >> CLUSTER_BITS];
    maskedTriangle = propTriangles[firstTriangle(cluster) + (t.word & (CLUSTER_TRIANGLES - 1u))];
    masked = hasHoles(maskedTriangle, t.view != 0);
    if (!masked) return;
    [[unroll]] for (int i = 0; i < 3; i++) {
        maskedCorners[i] = toClip(t.view, fromModel(int(cluster.instance), propVertices[maskedTriangle[i]].position)).xyw;
    }
}

bool isHole(int viewIndex, ivec2 pixel, ivec2 size) {
    // Seen from the pixel's centre, the areas opposite the corners are their weights in space.
    vec2 centre = (vec2(pixel) + 0.5) / vec2(size) * 2.0 - 1.0;
    mat3 rows = transpose(maskedCorners);
    vec3 weights = abs(cross(rows[0] - centre.x * rows[2], rows[1] - centre.y * rows[2])) + 1e-30;
    return !isSolid(maskedTriangle, weights / (weights.x + weights.y + weights.z), viewIndex != 0);
}

#endif
