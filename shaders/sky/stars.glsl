// Stars and the Milky Way, above the air. They are drawn from a hash, with the
// counts and colours of the real ones but not their constellations.
#ifndef SKY_STARS_GLSL
#define SKY_STARS_GLSL

#include "lib/random.glsl"
#include "sky/noise.glsl"

// The sphere is cut into rings of galactic latitude, and those into nearly
// square cells of one star each.
const int STAR_RINGS = 128;
const float STAR_CELL = PI / float(STAR_RINGS);
const float STAR_COUNT = 4.0 * PI / (STAR_CELL * STAR_CELL);

// About 5,000 stars are brighter than magnitude 6, and three times as many with each magnitude.
float starMagnitude(float rank) {
    const float sirius = -1.5;
    return max(6.0 + log(rank / 5000.0) / log(3.09), sirius);
}

// Stars that the eye sees are mostly hot and white, or else orange giants.
vec3 starColor(float u) {
    const vec3 hot = vec3(0.7, 1.0, 1.85), cool = vec3(1.55, 0.9, 0.4);
    return u < 0.55 ? mix(hot, vec3(1), u / 0.55) : mix(vec3(1), cool, (u - 0.55) / 0.45);
}

// The radiance of the stars near a direction, each a Gaussian of the given
// deviation in radians, which carries its illuminance.
vec3 stars(vec3 dir, vec2 angles, float deviation) {
    // Four times the true figure, as the airglow is, which keeps the contrast of a dark site.
    const float luxAtMagnitude0 = 4.0 * 2.54e-6;
    // The four nearest cells hold all that lie within three deviations.
    deviation = min(deviation, STAR_CELL / 6.0);
    vec3 sum = vec3(0);
    vec2 rings = floor((angles.y + vec2(-3, 3) * deviation) / STAR_CELL);
    [[dont_unroll]] for (int i = 0; i < (rings.y > rings.x ? 4 : 2); i++) {
        float ring = rings.x + float(i >> 1);
        float cells = floor(2.0 * float(STAR_RINGS) * cos((ring + 0.5) * STAR_CELL));
        if (cells < 8.0) continue;
        float cell = floor(angles.x / (2.0 * PI) * cells - 0.5) + float(i & 1);
        if (cell < 0.0) cell += cells;
        uvec3 bits = hash3(uvec3(ivec2(cell, ring), 0x57a25u));
        vec2 within = unpackUnorm2x16(bits.x);
        float longitude = 2.0 * PI * (cell + within.x) / cells, latitude = (ring + within.y) * STAR_CELL;
        if (abs(latitude - angles.y) > 3.0 * deviation) continue;
        vec3 apart = (dir - vec3(cos(latitude) * vec2(cos(longitude), sin(longitude)), sin(latitude))) / deviation;
        float crowding = 0.62 + 1.6 * exp(-4.0 * abs(latitude)); // 1 on average
        float lux = luxAtMagnitude0 * exp(-0.921 * starMagnitude(1e-3 + unitFloat(bits.y) * STAR_COUNT / crowding));
        sum += starColor(unitFloat(bits.z)) * (lux * max(exp(-0.5 * dot(apart, apart)) - 0.011, 0.0));
    }
    // What is left of a Gaussian's volume once it is lowered to end at three deviations.
    return sum / (0.939 * 2.0 * PI * deviation * deviation);
}

// A band that widens and warms towards the galaxy's centre, and is split there by dust.
vec3 milkyWay(vec2 angles) {
    const float brightest = 2.5e-3; // cd/m²
    // Twilight drowns it, which spares dusk its noise.
    if (abs(angles.y) > 0.6 || skyState.scenery.sun.y > -0.12) return vec3(0);
    float central = exp(-0.45 * angles.x * angles.x);
    // The noise does not wrap, so it dies out opposite the centre.
    float mottle = billows(angles * vec2(6.0, 9.0), 0.0).x * saturate(4.0 * (PI - abs(angles.x)));
    float across = angles.y / mix(0.13, 0.19, central), dust = (angles.y - 0.02 + 0.08 * mottle) / 0.045;
    float band = exp(-across * across + 0.9 * mottle) * (1.0 - (0.3 + 0.55 * central) * exp(-dust * dust));
    return brightest * band * mix(vec3(0.42, 0.45, 0.55), vec3(1.15, 0.98, 0.8), central);
}

// Both, along a direction in galactic coordinates.
vec3 starlight(vec3 dir, float deviation) {
    vec2 angles = vec2(atan(dir.y, dir.x), asin(clamp(dir.z, -1.0, 1.0)));
    return stars(dir, angles, deviation) + milkyWay(angles);
}

#endif
