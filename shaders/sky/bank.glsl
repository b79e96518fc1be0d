// The cloud that is banked up against a terrain's sides. From outside, a camera
// would otherwise look in under its edge, where no ground is drawn.
#ifndef SKY_BANK_GLSL
#define SKY_BANK_GLSL

#include "lib/snow.glsl"
#include "lib/space.glsl"
#include "sky/cloud.glsl"

// The height of the coarsest level's vertex that is nearest to a point of the terrain.
float roughHeight(vec2 xz) {
    int level = lod.steps[lod.topStep].level;
    ivec2 vertex = ivec2(floor(xz / cellSize(level) + lod.levels[level].eyeRest)) + lod.levels[level].eye;
    return fromHeight(tileHeights[vertexAddress(slotOf(level, vertex), vertex)]);
}

// How far the camera is outside the terrain, in metres.
float beyondTerrain() { return length(clamp(vec2(0), lod.low, lod.high)); }

// How much of what lies along dir the bank hides, and from -1 to 1 how its billows face the sky.
vec2 bankAlong(vec3 dir) {
    const int steps = 12;
    const float fall = 0.7, softness = 0.05; // its slope, and its fringe as a share of the terrain's size
    vec2 low = lod.low, high = lod.high;
    float size = landSize(), outside = beyondTerrain();
    if (!hasCloud() || outside == 0.0) return vec2(0);

    // The samples lead up to where the ray enters the terrain, or else past a corner.
    vec2 inv = inverseDirection(vec3(dir.xz, 1.0)).xy, near = min(low * inv, high * inv), far = max(low * inv, high * inv);
    float enter = max(near.x, near.y), leave = min(far.x, far.y);
    float last = enter < leave ? enter : min(enter, leave + size);
    float depth = -size;
    [[dont_unroll]] for (int i = 0; i < steps; i++) {
        vec3 p = dir * max(last - size * float(i * i) / float(4 * steps * steps), 0.0);
        vec2 rim = clamp(p.xz, low, high);
        depth = max(depth, roughHeight(rim) - fall * distance(rim, p.xz) - p.y);
    }
    vec3 p = dir * max(last, 0.0);
    vec3 billow = billows(vec2(p.x + p.z - low.x - low.y, 1.5 * (p.y - skyState.scenery.landLow.y)) * (7.0 / size), 0.0);
    float cover = smoothstep(-1.0, 0.0, depth / (softness * size) + 0.8 * billow.x + 0.3);
    return vec2(cover * smoothstep(0.0, softness * size, outside), clamp(billow.x - 0.4 * billow.z, -1.0, 1.0));
}

#endif
