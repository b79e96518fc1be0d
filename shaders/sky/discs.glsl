// The discs of the sun and the moon.
#ifndef SKY_DISCS_GLSL
#define SKY_DISCS_GLSL

#include "lib/sky.glsl"
#include "sky/noise.glsl"

// The radiance of the sun's disc under the air.
vec3 sunDisc(vec3 dir) {
    // The chord, since the cosine of so small an angle drowns in rounding.
    vec3 chord = (dir - skyState.scenery.sun) / SUN_RADIUS;
    float inside = 1.0 - dot(chord, chord);
    if (inside <= 0.0) return vec3(0.0);
    // The linear law of limb darkening, scaled to a mean of 1.
    const float darkening = 0.6;
    return skyState.lights[SKY_SUN].disc.rgb * mix(1.0, sqrt(inside), darkening) / (1.0 - darkening / 3.0);
}

// The larger seas: where they lie on a disc of radius 1 with north up, and their radii.
const vec3 MARIA[] = {
    vec3(-0.24, 0.54, 0.27),  // Imbrium
    vec3(0.27, 0.46, 0.18),   // Serenitatis
    vec3(0.5, 0.14, 0.21),    // Tranquillitatis
    vec3(0.82, 0.29, 0.11),   // Crisium
    vec3(0.76, -0.14, 0.15),  // Fecunditatis
    vec3(0.55, -0.27, 0.09),  // Nectaris
    vec3(-0.72, 0.3, 0.27),   // Procellarum, north
    vec3(-0.55, -0.04, 0.26), // and south
    vec3(-0.26, -0.34, 0.17), // Nubium
    vec3(-0.57, -0.41, 0.1),  // Humorum
};

// The albedo at a point of the disc, over its mean.
float moonFace(vec2 p) {
    const float highlands = 1.13, seas = 0.6;
    float sea = 0.0, mottle = billows(5.0 * p, 0.0).x;
    [[dont_unroll]] for (int i = 0; i < MARIA.length(); i++) {
        vec2 apart = (p - MARIA[i].xy) / MARIA[i].z;
        sea += exp2(-dot(apart, apart));
    }
    return mix(highlands, seas, smoothstep(0.4, 1.0, sea + 0.5 * mottle)) * (1.0 - 0.25 * mottle);
}

// The moon's radiance above the air, and the share that it covers, over a
// square `width` radians wide. It is far brighter than the night, so one
// sample would make it and its glow flicker.
vec4 moonDisc(vec3 dir, float width) {
    const int side = 6;
    float radius = skyState.scenery.moonRadius;
    vec3 chord = dir - skyState.scenery.moon, north = skyState.scenery.moonNorth;
    if (radius == 0.0 || length(chord) > radius + width) return vec4(0);
    vec2 centre = vec2(dot(chord, cross(skyState.scenery.moon, north)), dot(chord, north)) / radius, sum = vec2(0);
    [[dont_unroll]] for (int i = 0; i < side * side; i++) {
        vec2 p = centre + ((vec2(i % side, i / side) + 0.5) / float(side) - 0.5) * (width / radius);
        if (dot(p, p) >= 1.0) continue;
        // The Lommel-Seeliger law of dust, by which a full moon is as bright at its rim as in its middle.
        float seen = sqrt(1.0 - dot(p, p)), lit = max(dot(vec3(p, seen), skyState.scenery.moonSunward), 0.0);
        sum += vec2(2.0 * lit / (lit + seen), 1.0);
    }
    return vec4(skyState.scenery.moonRadiance * (moonFace(centre) * sum.x), sum.y) / float(side * side);
}

#endif
