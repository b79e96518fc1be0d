// Dunes, sastrugi and ripples on the snow. This file and snowmesh/field/relief.go
// are the same function, line for line.
//
// Positions are integers along and across the wind. Their arithmetic wraps around,
// and the noise with it, so no precision is lost far from the origin.
#ifndef LIB_RELIEF_GLSL
#define LIB_RELIEF_GLSL

// A noise cell is 2^20 lattice units, so a frequency of 128 is one cell per metre.
const uint RELIEF_CELL_BITS = 20u;
const uint RELIEF_CELL = 1u << RELIEF_CELL_BITS;

// Gives p a frequency on each axis, and a shear that hides the lattice.
uvec2 reliefScaled(uvec2 p, uint along, uint across, uint shear) {
    return uvec2(p.x * along + p.y * shear, p.y * across);
}

// Shifts p by a number of cells.
uvec2 reliefMoved(uvec2 p, float along, float across) {
    return p + uvec2(ivec2(vec2(along, across) * float(RELIEF_CELL)));
}

// A random plane at an offset from a lattice point, and its slope along the wind.
vec2 reliefCorner(uint i, uint j, uint seed, vec2 offset) {
    uint h = (i | j << 12 | seed << 24) * 0x9e3779b1u;
    h = (h ^ h >> 15) * 0x2c1b3c6du;
    h = (h ^ h >> 13) * 0x297a2d39u;
    vec3 plane = vec3(uvec3(h >> 22, h >> 12, h >> 2) & 1023u) * (1.0 / 511.5) - 1.0;
    return vec2(0.5 * plane.z + dot(plane.xy, offset), plane.x);
}

// Noise between -1.5 and 1.5 in x, and its rise per cell along the wind in y.
vec2 reliefNoise(uvec2 p, uint seed) {
    vec2 f = vec2(p & (RELIEF_CELL - 1u)) / float(RELIEF_CELL);
    uvec2 lo = p >> RELIEF_CELL_BITS, hi = (p + RELIEF_CELL) >> RELIEF_CELL_BITS;
    vec2 ease = f * f * f * (10.0 + f * (6.0 * f - 15.0));
    vec2 near = mix(reliefCorner(lo.x, lo.y, seed, f), reliefCorner(lo.x, hi.y, seed, f - vec2(0, 1)), ease.y);
    vec2 far = mix(reliefCorner(hi.x, lo.y, seed, f - vec2(1, 0)), reliefCorner(hi.x, hi.y, seed, f - 1.0), ease.y);
    float bell = f.x * (1.0 - f.x);
    return mix(near, far, ease.x) + vec2(0.0, (far.x - near.x) * 30.0 * bell * bell);
}

// Turns noise into steps between -1 and 1, steep where they face the wind and drawn
// out in the lee. It is odd in n, which keeps the mean at zero.
float reliefScarp(float n, float rise, float blunt) {
    float width = mix(0.6, min(0.6, 0.07 * blunt), smoothstep(-0.4, 0.4, rise));
    return n * inversesqrt(n * n + width * width);
}

// Close to a sine with a period of one cell.
float reliefWave(uint phase) {
    float t = float(phase & (RELIEF_CELL - 1u)) * (2.0 / float(RELIEF_CELL)) - 1.0;
    return 4.0 * t * (1.0 - abs(t));
}

// The relief in metres at vertex * 2^level / 32 m, without the shapes that are too
// fine for that level. wind is Field.WindAxis.
float relief(int level, ivec2 vertex, ivec2 wind) {
    if (level > 6) return 0.0;
    uvec2 v = uvec2(vertex) << level, w = uvec2(wind);
    uvec2 p = uvec2(v.x * w.x + v.y * w.y, v.y * w.x - v.x * w.y);

    vec2 dune = reliefNoise(reliefScaled(p, 16u, 17u, 5u), 1u);
    float height = 0.11 * dune.x;
    if (level > 4) return height;

    vec2 drift = reliefNoise(reliefMoved(reliefScaled(p, 25u, 53u, 17u), 0.5 * dune.y, 0.6 * dune.x), 2u);
    height += 0.055 * drift.x;
    if (level > 3) return height;

    // The wind carves the faces that rise into it, and ripples the rest.
    float carved = smoothstep(-0.9, 1.1, dune.y + 0.5 * drift.y);
    float blunt = float(1 << level);
    vec2 ridge = reliefNoise(reliefMoved(reliefScaled(p, 53u, 149u, 47u), 0.4 * dune.x, 0.9 * drift.x), 3u);
    vec2 chip = vec2(0.0);
    if (level < 3) chip = reliefNoise(reliefMoved(reliefScaled(p, 151u, 397u, 113u), 0.5 * drift.x, 0.6 * ridge.x), 4u);
    height += mix(0.008, 0.03, carved) * reliefScarp(ridge.x + 0.3 * chip.x, ridge.y, blunt);
    height += mix(0.003, 0.009, carved) * reliefScarp(chip.x, chip.y, 2.0 * blunt);
    if (level > 0) return height;

    float bend = reliefNoise(reliefScaled(p, 233u, 307u, 89u), 5u).x;
    float ripple = reliefWave(reliefMoved(reliefScaled(p, 701u, 0u, 97u), 0.9 * bend + 1.5 * ridge.x + 3.0 * drift.x, 0.0).x);
    float grain = reliefNoise(reliefScaled(p, 887u, 1021u, 331u), 6u).x;
    return height + 0.0012 * (1.0 - carved) * smoothstep(-0.5, 0.4, chip.x) * ripple + 0.0016 * grain;
}

#endif
