// What every pass on the work grid starts with. Loops that all invocations leave together
// are do-whiles here, because lavapipe runs any other loop once more with its lanes off.
#ifndef RESERVOIR_WORK
#define RESERVOIR_WORK
#include "lib/light.glsl"
#include "lib/random.glsl"

#ifndef OWN_WORKGROUP
layout(local_size_x = WORK_GROUP, local_size_y = WORK_GROUP) in;
#endif
layout(push_constant) uniform SamplingBlock { Sampling sampling; };

bool samplingHas(uint flag) { return (sampling.flags & flag) != 0u; }

// Up to this age a pixel's history is too noisy to lean on.
const uint YOUNG = 4u;

bool isYoung(WorkSurface w) { return ageOf(w) < YOUNG; }
bool isThrifty(WorkSurface w) { return samplingHas(SAMPLING_THRIFTY) && !isYoung(w); }

// A neighbour less alike than this would add more noise than it removes.
const float LEAST_LIKENESS = 0.4;

// Each use of random numbers has a stream of its own, and a merge one for each channel.
const uint STREAM_SAMPLE = 0x100u, STREAM_AMBIENT = 0x101u, STREAM_TEMPORAL = 0x102u, STREAM_SPATIAL = 0x104u;
const uint STREAM_LATTICE = 0x106u;
const uint STREAM_BOUNCE = 0x200u; // and one more for each further path

// The steps of the R2 sequence (Roberts), as 32-bit fractions.
const uvec2 R2_STEP = uvec2(3242174889u, 2447445414u);

Rng workRng(ivec2 cell, uint stream) {
    return seedRng(view.seed, uvec2(cell), view.frame, stream);
}

// A quarter of the work pixels lie on a lattice, which takes each of its four
// places in turn. This is 1 along each axis on which a pixel is off it.
ivec2 offLattice(ivec2 cell) {
    return (cell ^ ivec2(view.frame, view.frame ^ view.frame >> 1)) & 1;
}

// The way to the pixel whose paths a link's pixel takes.
ivec2 sourceOf(uint flags) {
    return ivec2(bitfieldExtract(flags, LINK_SOURCE, 2), bitfieldExtract(flags, LINK_SOURCE + 2, 2)) - 1;
}

uint spreadBits(uint x) {
    x = (x | x << 8) & 0x00ff00ffu;
    x = (x | x << 4) & 0x0f0f0f0fu;
    x = (x | x << 2) & 0x33333333u;
    return (x | x << 1) & 0x55555555u;
}

// A permutation in which each bit depends only on lower ones (Laine and Karras).
uint scrambleUpwards(uint x, uint key) {
    x += key;
    x ^= x * 0x6c50b47cu;
    x ^= x * 0xb82f1e52u;
    x ^= x * 0xc7afe638u;
    return x ^ x * 0x8d22f6e6u;
}

// A uniform point of the unit square that is spread evenly both over nearby
// work pixels and over frames, so filters remove its noise sooner: Sobol points
// along a shuffled Z curve, stepped by R2 for each ray.
vec2 evenPoint(ivec2 cell, uint stream, int ray) {
    uvec3 key = hash3(uvec3(view.seed, stream, 0u));
    uint order = spreadBits(uint(cell.x)) | spreadBits(uint(cell.y)) << 1;
    uint x = scrambleUpwards(bitfieldReverse(order), key.z);
    // Sobol's second dimension is Pascal's triangle, modulo 2, times the first.
    uint y = x ^ x << 16;
    y ^= (y & 0x00ff00ffu) << 8;
    y ^= (y & 0x0f0f0f0fu) << 4;
    y ^= (y & 0x33333333u) << 2;
    y ^= (y & 0x55555555u) << 1;
    uvec2 point = uvec2(x, y) + key.xy + R2_STEP * (view.frame * uint(sampling.rays) + uint(ray));
    return vec2(unitFloat(point.x), unitFloat(point.y));
}

#endif
