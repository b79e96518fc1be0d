// The list of the tiles of the picture that may show a body or a tube.
#ifndef BODIES_TILES
#define BODIES_TILES
#include "layout/raster.glsl"
#include "trace/bodies.glsl"

layout(binding = 1) TILE_ACCESS buffer TileBlock {
    RasterQueue listed;
    uint tiles[]; // the first pixel: y << 16 | x
};

#endif
