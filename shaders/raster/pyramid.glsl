// Where the depth pyramid keeps each tile.
#ifndef RASTER_PYRAMID
#define RASTER_PYRAMID
#include "layout/raster.glsl"
#include "lib/view.glsl"

// The levels follow each other, and each has the room of the finest.
int pyramidAddress(int level, ivec2 tile) {
    ivec2 size = (view.size + (1 << PYRAMID_SHIFT) - 1) >> PYRAMID_SHIFT;
    return (level * size.y + tile.y) * size.x + tile.x;
}

#endif
