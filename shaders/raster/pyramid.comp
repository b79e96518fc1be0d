// One invocation finds the farthest depth in one of the depth pyramid's finest tiles,
// and its workgroup that in the coarser tiles over them.
#version 460
#include "raster/pyramid.glsl"

layout(local_size_x = PYRAMID_SIDE, local_size_y = PYRAMID_SIDE) in;

layout(binding = 0) readonly buffer VisibilityBlock { uvec2 visibility[]; };
layout(binding = 1) writeonly buffer PyramidBlock { uint pyramid[]; };

const int TILE = 1 << PYRAMID_SHIFT, GROUP = PYRAMID_SIDE * PYRAMID_SIDE;

// Each tile is kept where its first invocation says.
shared uint coarser[PYRAMID_LEVELS - 1][GROUP];

void main() {
    ivec2 tile = ivec2(gl_GlobalInvocationID.xy), local = ivec2(gl_LocalInvocationID.xy);
    uint thread = gl_LocalInvocationIndex, farthest = ~0u;
    [[unroll]] for (int level = 1; level < PYRAMID_LEVELS; level++) coarser[level - 1][thread] = ~0u;
    barrier();
    [[unroll]] for (int i = 0; i < TILE * TILE; i++) {
        ivec2 pixel = min(tile * TILE + ivec2(i % TILE, i / TILE), view.size - 1);
        farthest = min(farthest, visibility[pixel.y * view.size.x + pixel.x].y);
    }
    [[unroll]] for (int level = 1; level < PYRAMID_LEVELS; level++) {
        ivec2 first = local >> level << level;
        atomicMin(coarser[level - 1][first.y * PYRAMID_SIDE + first.x], farthest);
    }
    barrier();
    if (!inPicture(tile * TILE)) return;
    pyramid[pyramidAddress(0, tile)] = farthest;
    [[unroll]] for (int level = 1; level < PYRAMID_LEVELS; level++) {
        if (local == local >> level << level) pyramid[pyramidAddress(level, tile >> level)] = coarser[level - 1][thread];
    }
}
