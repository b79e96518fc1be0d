// The sky, the sun and aerial perspective, from the tables that internal/sky
// keeps. Radiance is in cd/m² and illuminance in lux, both linear Rec.709.
// Directions are unit vectors.
#ifndef LIB_SKY_GLSL
#define LIB_SKY_GLSL

#include "layout/sky.glsl"
#include "sky/mapping.glsl"

layout(binding = SKY_BINDING) uniform SkyBlock { SkyState skyState; };
layout(binding = SKY_BINDING + 1) uniform sampler2D skyView;
layout(binding = SKY_BINDING + 2) uniform sampler2D skyHaze;
layout(binding = SKY_BINDING + 3) uniform sampler2D skyExtinction;

vec3 sunDirection() { return skyState.params.sun; }

vec2 skyLookup(vec3 dir) { return skyCoordinates(dir, skyState.params.sunHeading, skyState.params.horizon); }

// The sky without the sun's disc. Below the horizon lies a snowy plain at sea
// level, seen through the air, which hides the edge of the terrain.
vec3 skyRadiance(vec3 dir) {
    if (skyState.params.model != SKY_MODEL_ATMOSPHERE) return vec3(skyState.params.luminance);
    return textureLod(skyView, skyLookup(dir), 0.0).rgb;
}

// On a surface that faces the sun. It is 0 in the Earth's shadow.
vec3 sunIlluminance(float metresAboveCamera) {
    if (skyState.params.model != SKY_MODEL_ATMOSPHERE) return vec3(0.0);
    float altitude = skyState.params.altitude + metresAboveCamera;
    float at = sqrt(saturate(altitude / SKY_HIGHEST_GROUND)) * float(SKY_SUNLIGHT_STEPS - 1);
    int below = clamp(int(at), 0, SKY_SUNLIGHT_STEPS - 2);
    return mix(skyState.sunlight[below].rgb, skyState.sunlight[below + 1].rgb, at - float(below));
}

// The radiance of the sun's disc, to be added to skyRadiance.
vec3 sunDisc(vec3 dir) {
    // The chord, since the cosine of so small an angle drowns in rounding.
    vec3 chord = (dir - sunDirection()) / SUN_RADIUS;
    float inside = 1.0 - dot(chord, chord);
    if (skyState.params.model != SKY_MODEL_ATMOSPHERE || inside <= 0.0 || skyLookup(dir).y < 0.5) return vec3(0.0);
    // The linear law of limb darkening, scaled to a mean of 1.
    const float darkening = 0.6;
    return skyState.disc.rgb * mix(1.0, sqrt(inside), darkening) / (1.0 - darkening / 3.0);
}

// What reaches the camera of radiance that leaves a point `metres` along dir.
vec3 aerial(vec3 radiance, vec3 dir, float metres) {
    if (skyState.params.model != SKY_MODEL_ATMOSPHERE) return radiance;
    const float slices = float(SKY_HAZE_SLICES);
    const float halfTexel = 0.5 / float(SKY_HAZE_WIDTH);
    vec2 uv = skyLookup(dir);
    float at = clamp(skyHazeSlice(metres), 0.0, slices - 1.0);
    vec3 extinction = textureLod(skyExtinction, vec2((at + 0.5) / slices, uv.y), 0.0).rgb;

    // The slices lie side by side, and the filter must not reach into the next.
    float u = (floor(at) + clamp(uv.x, halfTexel, 1.0 - halfTexel)) / slices;
    vec3 nearer = textureLod(skyHaze, vec2(u, uv.y), 0.0).rgb;
    vec3 farther = textureLod(skyHaze, vec2(u + 1.0 / slices, uv.y), 0.0).rgb;
    vec3 transmittance = exp(-extinction * metres);
    return radiance * transmittance + mix(nearer, farther, fract(at)) * (1.0 - transmittance);
}

#endif
