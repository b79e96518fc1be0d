// Chooses a work pixel to merge with, among the `candidates` that the including shader binds.
#ifndef RESERVOIR_NEIGHBOUR
#define RESERVOIR_NEIGHBOUR
#include "reservoir/work.glsl"

// What a neighbour counts for, unless the pixel lacks more confidence than that.
const int NEIGHBOUR_CONFIDENCE = 4;

// One of eight pixels on a ring that is like a site, the older the likelier; -1
// if none is. It looks at geometry alone: samples would bias it.
int findNeighbour(ivec2 centre, float widest, Site here, Lens lens, inout Rng rng) {
    float spacing = mix(1.0, widest, random(rng)), angle = 2.0 * PI * random(rng), total = 0.0;
    int chosen = -1;
    for (int i = 0; i < 8; i++, angle += 0.25 * PI) {
        ivec2 tap = centre + ivec2(round(spacing * vec2(cos(angle), sin(angle))));
        WorkSurface other = candidates[gridIndex(clampToGrid(tap))];
        float alike = likeness(here, siteOf(other, lens), spacing), age = float(min(int(ageOf(other)) + 1, sampling.confidence));
        float weight = inGrid(tap) && alike > LEAST_LIKENESS ? alike * alike * age * age : 0.0;
        total += weight;
        if (random(rng) * total < weight) chosen = gridIndex(tap);
    }
    return chosen;
}

#endif
