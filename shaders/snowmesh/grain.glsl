// The grain of bare ground: crags and ledges too small for the elevation model.
#ifndef SNOWMESH_GRAIN
#define SNOWMESH_GRAIN
#include "lib/random.glsl"

// Value noise from -1 to 1 on a lattice 2^shift vertices wide, and its rise per lattice cell.
vec3 latticeNoise(ivec2 vertex, int shift, uint seed) {
    // Turned by about 27°, so that the lattice does not line up with the mesh.
    ivec2 turned = ivec2(2 * vertex.x + vertex.y, 2 * vertex.y - vertex.x);
    uvec2 cell = uvec2(turned >> (shift + 1));
    vec2 f = vec2(turned & ((2 << shift) - 1)) / float(2 << shift);
    uint near = hashU(cell.y + seed), far = hashU(cell.y + 1u + seed);
    vec4 v = vec4(unitFloat(hashU(cell.x + near)), unitFloat(hashU(cell.x + 1u + near)),
                  unitFloat(hashU(cell.x + far)), unitFloat(hashU(cell.x + 1u + far))) * 2.0 - 1.0;
    vec2 ease = f * f * (3.0 - 2.0 * f), rate = 6.0 * f * (1.0 - f);
    vec2 rise = rate * vec2(mix(v.y - v.x, v.w - v.z, ease.y), mix(v.z - v.x, v.w - v.y, ease.x));
    return vec3(mix(mix(v.x, v.y, ease.x), mix(v.z, v.w, ease.x), ease.y), rise.x - 0.5 * rise.y, rise.y + 0.5 * rise.x);
}

// The grain at a vertex, from -1 to 1, and a slope that goes with it. An octave
// is the same at every level that holds it, so levels blend without a change of pattern.
vec3 grainAt(int level, ivec2 vertex) {
    const int octaves = 5;
    const float gain = 0.42;
    vec3 sum = vec3(0);
    [[unroll]] for (int shift = 1; shift <= octaves; shift++) {
        sum += latticeNoise(vertex, shift, uint(level + shift) * 0x9e3779b9u);
    }
    return vec3(clamp(sum.x * gain, -1.0, 1.0), sum.yz * gain);
}

#endif
