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

// "The sun" is whichever light casts shadows, so at night it is the moon.
vec3 sunDirection() { return skyState.params.key; }

bool hasAir() { return skyState.params.model == SKY_MODEL_ATMOSPHERE; }

// A shader that knows better says so before it includes this.
#ifndef MOON_MAY_SHINE
#define MOON_MAY_SHINE true
#endif

bool moonLightsSky() { return MOON_MAY_SHINE && skyState.params.moonlight.g > 0.0; }

vec2 skyLookup(vec3 dir, vec2 heading) { return skyCoordinates(dir, heading, skyState.params.horizon); }

// The share of light that comes through falling snow from so far along dir.
float throughSnowfall(vec3 dir, float metres) {
    if (skyState.params.snowfall == 0.0) return 1.0;
    float climb = abs(dir.y) * metres / SNOWFALL_REACH;
    return exp(-skyState.params.snowfall * metres * inversesqrt(1.0 + climb * climb));
}

// Falling snow spreads the light that it stops evenly, so it veils things in
// the colour of the snow on the ground.
vec3 veiled(vec3 radiance, vec3 dir, float metres) {
    if (skyState.params.snowfall == 0.0) return radiance;
    const float albedo = 0.7;
    vec3 daylight = skyState.lights[SKY_SUN].daylight.rgb;
    if (moonLightsSky()) daylight += skyState.lights[SKY_MOON].daylight.rgb * skyState.params.moonlight;
    return mix(daylight * (albedo / PI), radiance, throughSnowfall(dir, metres));
}

// The sky without the sun, the moon or stars. Below the horizon lies a snowy
// plain at sea level, seen through the air.
vec3 skyRadiance(vec3 dir) {
    if (!hasAir()) return vec3(skyState.params.luminance);
    vec3 clear = textureLod(skyView, inRowsOf(SKY_SUN, skyLookup(dir, skyState.params.sunHeading), SKY_VIEW_HEIGHT), 0.0).rgb;
    if (moonLightsSky()) {
        vec2 uv = inRowsOf(SKY_MOON, skyLookup(dir, skyState.params.moonHeading), SKY_VIEW_HEIGHT);
        clear += textureLod(skyView, uv, 0.0).rgb * skyState.params.moonlight;
    }
    return veiled(clear, dir, SKY_HAZE_RANGE);
}

// On a surface that faces the sun. It is 0 in the Earth's shadow.
vec3 sunIlluminance(float metresAboveCamera) {
    if (!hasAir()) return vec3(0.0);
    float altitude = skyState.params.altitude + metresAboveCamera;
    float at = sqrt(saturate(altitude / SKY_HIGHEST_GROUND)) * float(SKY_SUNLIGHT_STEPS - 1);
    int light = skyState.params.keyLight, below = clamp(int(at), 0, SKY_SUNLIGHT_STEPS - 2);
    vec3 tabled = mix(skyState.lights[light].direct[below].rgb, skyState.lights[light].direct[below + 1].rgb, at - float(below));
    return tabled * skyState.params.keyShare;
}

// The colour that one light's haze fades things to, at a fractional slice.
vec3 hazeColor(int light, vec2 uv, float slice) {
    // The slices lie side by side, and the filter must not reach into the next.
    const float slices = float(SKY_HAZE_SLICES), halfTexel = 0.5 / float(SKY_HAZE_WIDTH);
    uv = inRowsOf(light, vec2((floor(slice) + clamp(uv.x, halfTexel, 1.0 - halfTexel)) / slices, uv.y), SKY_HAZE_HEIGHT);
    return mix(textureLod(skyHaze, uv, 0.0).rgb, textureLod(skyHaze, uv + vec2(1.0 / slices, 0.0), 0.0).rgb, fract(slice));
}

// What reaches the camera of radiance that leaves a point `metres` along dir.
vec3 aerial(vec3 radiance, vec3 dir, float metres) {
    if (!hasAir()) return radiance;
    const float slices = float(SKY_HAZE_SLICES);
    vec2 uv = skyLookup(dir, skyState.params.sunHeading);
    float slice = clamp(skyHazeSlice(metres), 0.0, slices - 1.0);
    vec3 haze = hazeColor(SKY_SUN, uv, slice);
    if (moonLightsSky()) haze += hazeColor(SKY_MOON, skyLookup(dir, skyState.params.moonHeading), slice) * skyState.params.moonlight;
    vec3 transmittance = exp(-textureLod(skyExtinction, vec2((slice + 0.5) / slices, uv.y), 0.0).rgb * metres);
    return veiled(radiance * transmittance + haze * (1.0 - transmittance), dir, metres);
}

#endif
