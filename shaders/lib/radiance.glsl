// A pixel of the picture in 8 bytes: three 16-bit channels that share a float's
// exponent, and the weight of the samples in it. Unlike half floats that holds
// starlight and the sun's disc at once, with no pre-exposure.
#ifndef LIB_RADIANCE
#define LIB_RADIANCE

// In cd/m²: above the sun's disc, and far from overflow.
const float BRIGHTEST = 1e10;

const float MOST_WEIGHT = 16.0;

// Turns NaN and negative values into 0, and caps the rest, infinity included.
// It looks at the bits, as a compiler may assume that floats are never NaN.
vec3 sanitize(vec3 radiance) {
    const uint infinity = 0x7f800000u;
    uvec3 bits = floatBitsToUint(radiance);
    bits = mix(min(bits, floatBitsToUint(BRIGHTEST)), uvec3(0u), greaterThan(bits, uvec3(infinity)));
    return uintBitsToFloat(bits);
}

uvec2 packRadiance(vec3 radiance, float weight) {
    radiance = sanitize(radiance);
    // That of one step, which leaves the largest channel 16 bits.
    uint exponent = max(floatBitsToUint(max(radiance.r, max(radiance.g, radiance.b))) >> 23, 16u) - 15u;
    uvec3 steps = min(uvec3(radiance * uintBitsToFloat((254u - exponent) << 23) + 0.5), 0xffffu);
    uint root = uint(clamp(sqrt(weight / MOST_WEIGHT) * 255.0 + 0.5, 1.0, 255.0));
    return uvec2(steps.r | steps.g << 16, steps.b | exponent << 23 | (root & 127u) << 16 | root >> 7 << 31);
}

vec3 unpackRadiance(uvec2 words) {
    return vec3(words.x & 0xffffu, words.x >> 16, words.y & 0xffffu) * uintBitsToFloat(words.y & 0x7f800000u);
}

float unpackWeight(uvec2 words) {
    float root = float(words.y >> 16 & 127u | words.y >> 31 << 7) / 255.0;
    return MOST_WEIGHT * root * root;
}

#endif
