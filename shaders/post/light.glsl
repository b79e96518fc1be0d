// What the post shaders share: the guard on their input, and the histogram's scale.
#ifndef POST_LIGHT_GLSL
#define POST_LIGHT_GLSL

#include "layout/post.glsl"

// In cd/m²: above the sun's disc, and far from overflow.
const float BRIGHTEST = 1e10;

// Turns NaN and negative values into 0, and caps the rest, infinity included.
// It looks at the bits, as a compiler may assume that floats are never NaN.
vec3 sanitize(vec3 radiance) {
    const uint infinity = 0x7f800000u;
    uvec3 bits = floatBitsToUint(radiance);
    bits = mix(min(bits, floatBitsToUint(BRIGHTEST)), uvec3(0u), greaterThan(bits, uvec3(infinity)));
    return uintBitsToFloat(bits);
}

// The histogram runs from 1.5e-5 to 8e7 cd/m². Darker light is
// not metered at all, so a black sky does not count.
const float METER_FIRST_STOP = -16.0;
const float METER_BINS_PER_STOP = 6.0;

#endif
