// Integer hashes and a random number generator. All of it is integer
// arithmetic, so every device draws the same numbers.
#ifndef LIB_RANDOM_GLSL
#define LIB_RANDOM_GLSL

const uint LCG_MULTIPLIER = 747796405u;

// PCG's RXS-M-XS output permutation (O'Neill).
uint permuteState(uint state) {
    uint word = ((state >> ((state >> 28u) + 4u)) ^ state) * 277803737u;
    return (word >> 22u) ^ word;
}

// A bijection of the 32-bit integers that scatters neighbouring inputs.
uint hashU(uint x) { return permuteState(x * LCG_MULTIPLIER + 2891336453u); }

// Three words that each depend on all three inputs: pcg3d (Jarzynski and Olano).
uvec3 hash3(uvec3 v) {
    v = v * 1664525u + 1013904223u;
    v.x += v.y * v.z;
    v.y += v.z * v.x;
    v.z += v.x * v.y;
    v ^= v >> 16u;
    v.x += v.y * v.z;
    v.y += v.z * v.x;
    v.z += v.x * v.y;
    return v;
}

// Maps 32 random bits to [0, 1). Only 24 are kept: more could round up to 1.
float unitFloat(uint bits) { return float(bits >> 8u) * (1.0 / 16777216.0); }

struct Rng {
    uint state;
    // Odd, and different for each pixel: with one shared sequence, millions of
    // pixels would replay stretches of each other's numbers.
    uint increment;
};

// The generator of one pixel on one frame. Each pass takes its own stream.
Rng seedRng(uint seed, uvec2 pixel, uint frame, uint stream) {
    uvec3 key = hash3(uvec3(pixel.x | (pixel.y << 16u), frame, hashU(hashU(seed) + stream)));
    return Rng(key.x ^ key.z, key.y | 1u);
}

// 32 random bits.
uint randomBits(inout Rng rng) {
    rng.state = rng.state * LCG_MULTIPLIER + rng.increment;
    return permuteState(rng.state);
}

// Uniform in [0, 1).
float random(inout Rng rng) { return unitFloat(randomBits(rng)); }

// Uniform in [0, 1)².
vec2 random2(inout Rng rng) {
    float x = random(rng);
    return vec2(x, random(rng));
}

#endif
