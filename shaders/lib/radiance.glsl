// A pixel of the picture in 8 bytes. Its three 15-bit channels share an exponent, so
// unlike half floats they hold starlight and the sun's disc with no pre-exposure.
// Then come the weight of its samples, and its pallor: the root of its surface's
// albedo, by which night vision tells a dark thing from a dimly lit one.
#ifndef LIB_RADIANCE
#define LIB_RADIANCE

// In cd/m²: above the sun's disc, and far from overflow.
const float BRIGHTEST = 1e10;

const float MOST_WEIGHT = 12.25;

// A float's exponent for the finest step, 2^-44 cd/m². Six bits count on from it.
const uint LEAST_EXPONENT = 83u;

// Turns NaN and negative values into 0, and caps the rest, infinity included.
// It looks at the bits, as a compiler may assume that floats are never NaN.
vec3 sanitize(vec3 radiance) {
    const uint infinity = 0x7f800000u;
    uvec3 bits = floatBitsToUint(radiance);
    bits = mix(min(bits, floatBitsToUint(BRIGHTEST)), uvec3(0u), greaterThan(bits, uvec3(infinity)));
    return uintBitsToFloat(bits);
}

// A colour that has a NaN or an infinity in it counts as black.
vec4 finite(vec4 colour) {
    return any(isnan(colour)) || any(isinf(colour)) ? vec4(0) : colour;
}

// The colour is radiance and pallor.
uvec2 packRadiance(vec4 colour, float weight) {
    vec3 radiance = sanitize(colour.rgb);
    // That of one step, which leaves the largest channel 15 bits.
    uint exponent = max(floatBitsToUint(max(radiance.r, max(radiance.g, radiance.b))) >> 23, LEAST_EXPONENT + 14u) - 14u;
    uvec3 steps = min(uvec3(radiance * uintBitsToFloat((254u - exponent) << 23) + 0.5), 0x7fffu);
    uint root = uint(clamp(sqrt(weight / MOST_WEIGHT) * 63.0 + 0.5, 1.0, 63.0)), pallor = uint(clamp(colour.a, 0.0, 1.0) * 127.0 + 0.5);
    return uvec2(steps.r | steps.g << 15 | pallor << 30, steps.b | root << 15 | (pallor >> 2) << 21 | (exponent - LEAST_EXPONENT) << 26);
}

vec3 unpackRadiance(uvec2 words) {
    return vec3(uvec3(words.x, words.x >> 15, words.y) & 0x7fffu) * uintBitsToFloat(((words.y >> 26) + LEAST_EXPONENT) << 23);
}

float unpackPallor(uvec2 words) { return float(words.x >> 30 | words.y >> 19 & 124u) / 127.0; }

vec4 unpackColour(uvec2 words) { return vec4(unpackRadiance(words), unpackPallor(words)); }

float unpackWeight(uvec2 words) {
    float root = float(words.y >> 15 & 63u) / 63.0;
    return MOST_WEIGHT * root * root;
}

#endif
