// The packed fields of a reservoir.
#ifndef RESERVOIR_ROW
#define RESERVOIR_ROW
#include "lib/lamps.glsl"
#include "lib/light.glsl"

const int SUPPORT_BITS = 32 - STATE_SUPPORT, CONFIDENCE_BITS = STATE_SUPPORT - STATE_CONFIDENCE;

uint domainOf(Reservoir r) { return bitfieldExtract(r.state, 0, STATE_SHIFT); }
uint shiftOf(Reservoir r) { return bitfieldExtract(r.state, STATE_SHIFT, STATE_CONFIDENCE - STATE_SHIFT); }
int confidenceOf(Reservoir r) { return int(bitfieldExtract(r.state, STATE_CONFIDENCE, CONFIDENCE_BITS)); }
uint supportOf(Reservoir r) { return r.state >> STATE_SUPPORT; }

void setConfidence(inout Reservoir r, int confidence) {
    r.state = bitfieldInsert(r.state, uint(min(confidence, (1 << CONFIDENCE_BITS) - 1)), STATE_CONFIDENCE, CONFIDENCE_BITS);
}

// A sample of one frame's candidates, not yet weighed.
Reservoir newSample(uint domain, uint shift, uint producer, vec3 coordinate, uint support, uint emitted) {
    return Reservoir(coordinate, producer, domain | shift << STATE_SHIFT | 1u << STATE_CONFIDENCE | support << STATE_SUPPORT, 0.0, 0.0, emitted);
}

// A reservoir that found no light. Its candidates still count.
Reservoir emptyReservoir() {
    return newSample(DOMAIN_NONE, SHIFT_NONE, 0u, vec3(0), 0u, 0u);
}

// A reservoir's estimate of what the light on its surface is worth.
float estimateOf(Reservoir r) { return r.target * r.weight; }

// Adds a sample, with its target and its share of W, to those that `r` was chosen from.
void offer(inout Reservoir r, Reservoir candidate, float target, float weight, float u) {
    float offered = target * weight, total = estimateOf(r) + offered;
    if (!(offered > 0.0)) return;
    if (u * total < offered) {
        r = candidate;
        r.target = target;
    }
    r.weight = total / r.target;
}

// A normal as a support: the upper ten bits of each half of packNormal's word.
uint normalSupport(vec3 normal) {
    uint word = packNormal(normal);
    return (word >> 6 & 0x3ffu) | word >> 22 << 10;
}

vec3 supportNormal(uint support) {
    return unpackNormal((support & 0x3ffu) << 6 | support >> 10 << 22 | 0x00200020u);
}

// Three bytes and their exponent. Rounding by a uniform u keeps the mean.
uint packShared(vec3 colour, float u) {
    float peak = max(max(colour.r, colour.g), colour.b);
    if (!(peak > 1e-30 && peak < 1e30)) return 0u;
    uint exponent = floatBitsToUint(peak * (256.0 / 254.0)) >> 23;
    uvec3 bytes = uvec3(max(colour, 0.0) * uintBitsToFloat((261u - exponent) << 23) + u);
    return bytes.r | bytes.g << 8 | bytes.b << 16 | (exponent - 7u) << 24;
}

vec3 unpackShared(uint word) {
    return vec3(uvec3(word, word >> 8, word >> 16) & 0xffu) * uintBitsToFloat(word >> 24 << 23);
}

// A reservoir's tint is the mean hue of all the samples that it stands for. The
// one that survives has a hue by chance, and keeps it for many frames.
uint packTint(vec3 colour) {
    return packUnorm2x16(colour.rb / max(colour.r + colour.g + colour.b, 1e-30));
}

// The colour of that hue that is worth 1.
vec3 unpackTint(uint word) {
    vec2 rb = unpackUnorm2x16(word);
    vec3 colour = vec3(rb.x, max(1.0 - rb.x - rb.y, 0.0), rb.y);
    return colour / worth(colour);
}

#endif
