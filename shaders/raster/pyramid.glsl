// Where the depth pyramid keeps each tile.
#ifndef RASTER_PYRAMID
#define RASTER_PYRAMID
#include "layout/raster.glsl"
#include "lib/view.glsl"

// The levels lie below each other, in rows as long as the finest one's.
int pyramidAddress(int level, ivec2 tile) {
    ivec2 size = (view.size + (1 << PYRAMID_SHIFT) - 1) >> PYRAMID_SHIFT;
    return (2 * size.y - (2 * size.y >> level) + level + tile.y) * size.x + tile.x;
}

#endif
