// The cosine rays of the work pixels. A pixel's paths lie a whole grid apart.
#ifndef RESERVOIR_PATH
#define RESERVOIR_PATH
#include "reservoir/replay.glsl"

int pathIndex(ivec2 cell, int number) {
    return number * view.grid.x * view.grid.y + gridIndex(cell);
}

Ray pathRay(ivec2 cell, Site site, int number) {
    vec3 dir = cosineDirection(site.normal, evenPoint(cell, STREAM_AMBIENT, number));
    return sightRay(rayOrigin(site.position, site.normal), dir);
}

#endif
