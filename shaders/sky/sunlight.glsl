// Direct sunlight anywhere in the air, from the table of depth.comp.
#ifndef SKY_SUNLIGHT_GLSL
#define SKY_SUNLIGHT_GLSL

#include "sky/air.glsl"

layout(binding = 1) uniform sampler2D depths;

// The illuminance from the whole disc, as if the Earth hid none of it.
vec4 attenuatedSun(float altitude, float sunSine) {
    float horizon = horizonSine(altitude);
    vec2 root = sqrt(saturate(vec2((sunSine - horizon) / (1.0 - horizon), altitude / SKY_TOP)));
    vec2 size = vec2(textureSize(depths, 0));
    return air.sunlight * exp(-textureLod(depths, (root * (size - 1.0) + 0.5) / size, 0.0));
}

// The illuminance in lux on a surface that faces the sun.
vec4 sunlightAt(float altitude, float sunSine) {
    float risen = smoothstep(-SUN_RADIUS, SUN_RADIUS, sunSine - horizonSine(altitude));
    return attenuatedSun(altitude, sunSine) * risen;
}

#endif
