// Finds the work pixels whose merges can do without rays through the still world.
#ifndef RESERVOIR_CALM
#define RESERVOIR_CALM
#include "lib/lamps.glsl"
#include "lib/surface.glsl"
#include "reservoir/work.glsl"

layout(binding = 0) readonly buffer BeforeBlock { WorkSurface surfacesBefore[]; };
layout(binding = 1) readonly buffer LightBlock { WorkLight lightBefore[]; }; // after the denoiser

// A step in the producers' light between neighbours is a shadow's edge from this
// share of all the light on. Such a merge mixes the two, so the share bounds its error.
const float EDGE = 0.1;

// Producers that travel drag their shadows along, which matters from this share of the light on.
const float ROAMING = 0.3;

bool moves(uint object) {
    if (isBody(object)) return bodyHas(int(object - OBJECT_BODIES), BODY_MOVES);
    return isProp(object) && instanceBefore(int(object - OBJECT_PROPS)) != int(object - OBJECT_PROPS);
}

// About the most that the producers that travel can give a position.
float roamingLight(vec3 position) {
    float sum = 0.0;
    for (int i = manifest.count; i < manifest.count + manifest.flocks; i++) {
        float apart = max(distance(fromPlace(producers[i].place), position) - 0.5 * producers[i].radius, LAMP_NEAREST);
        sum += worth(producers[i].intensity) / (PI * apart * apart);
    }
    return sum;
}

// Whether a surface stands still, and the denoiser saw no edge of a shadow around the work pixel that last showed it.
bool isCalm(Site here, int before) {
    ivec2 cell = ivec2(before % view.grid.x, before / view.grid.x);
    Site then = siteOf(surfacesBefore[before], view.before);
    float level = packedBrightness(lightBefore[before].lamps), whole = level + packedBrightness(lightBefore[before].ambient);
    bool calm = !moves(here.object) && roamingLight(here.position) <= ROAMING * whole;
    // Any straight edge that crosses the 3×3 square parts its middle from a corner.
    [[unroll]] for (int i = 0; i < 4; i++) {
        int at = gridIndex(clampToGrid(cell + 2 * ivec2(i & 1, i >> 1) - 1));
        float other = brightness(turned(unpackLight(lightBefore[at].lamps), then.normal).colour);
        if (abs(other - level) > EDGE * whole && likeness(then, siteOf(surfacesBefore[at], view.before), 1.0) > LEAST_LIKENESS) calm = false;
    }
    return calm || samplingHas(SAMPLING_EDGE_BLIND);
}

#endif
