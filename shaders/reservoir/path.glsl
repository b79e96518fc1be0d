// The cosine rays of the work pixels. A pixel's paths lie a whole grid apart.
#ifndef RESERVOIR_PATH
#define RESERVOIR_PATH
#include "reservoir/replay.glsl"

int pathIndex(ivec2 cell, int number) {
    return number * view.grid.x * view.grid.y + gridIndex(cell);
}

// What a path's direction is made from. Those that are shared are spread evenly among themselves.
vec2 pathPoint(ivec2 cell, WorkSurface surface, int number) {
    bool lends = isThrifty(surface) && offLattice(cell) == ivec2(0);
    return evenPoint(lends ? cell >> 1 : cell, lends ? STREAM_LATTICE : STREAM_AMBIENT, number);
}

Ray pathRay(ivec2 cell, WorkSurface surface, int number) {
    Site site = siteOf(surface, view.lens);
    return sightRay(rayOrigin(site.position, site.normal), cosineDirection(site.normal, pathPoint(cell, surface, number)));
}

#endif
