// Crags and ledges finer than any tile holds, evaluated per pixel.
#ifndef LIB_CRAGS
#define LIB_CRAGS
#include "lib/view.glsl"

// Value noise from -1 to 1, and its gradient per cell. A cell is 2^shift place units.
vec4 solidNoise(uvec3 at, int shift) {
    uvec3 cell = at >> shift, next = (at + (1u << shift)) >> shift;
    vec3 f = vec3(at & ((1u << shift) - 1u)) / float(1u << shift);
    uvec4 plane = uvec2(cell.x, next.x).xyxy * 0x9e3779b1u + uvec2(cell.y, next.y).xxyy * 0x85ebca77u + uint(shift);
    uvec4 a = plane + cell.z * 0xc2b2ae3du, b = plane + next.z * 0xc2b2ae3du;
    a = (a ^ a >> 15) * 0x2c1b3c6du, b = (b ^ b >> 15) * 0x2c1b3c6du;
    a = (a ^ a >> 13) * 0x297a2d39u, b = (b ^ b >> 13) * 0x297a2d39u;
    vec4 near = vec4(ivec4(a)) * exp2(-31.0), far = vec4(ivec4(b)) * exp2(-31.0);
    vec3 ease = f * f * (3.0 - 2.0 * f);
    vec4 v = mix(near, far, ease.z), dz = far - near;
    vec2 row = mix(v.xz, v.yw, ease.x), dzRow = mix(dz.xz, dz.yw, ease.x);
    vec3 rise = vec3(mix(v.y - v.x, v.w - v.z, ease.y), row.y - row.x, mix(dzRow.x, dzRow.y, ease.y));
    return vec4(mix(row.x, row.y, ease.y), rise * 6.0 * f * (1.0 - f));
}

struct Crags {
    float height; // about -2 in a crack to 2 on a rib
    vec3 gradient;
};

// The finest detail of rock and of snow, as shifts of PLACE_UNIT: 6 cm and 2 mm.
const float CRAG_SHIFT = 8.0, GRAIN_SHIFT = 3.0;

// Octaves fade in and out with distance, so that none is finer than two pixels.
// Each is `falloff` times as strong as the next finer one.
Crags cragsAt(vec3 p, float finest, float falloff) {
    const int octaves = 5;
    const float coarsest = 24.0; // 4 km
    // Thin, tilted beds. Whole numbers keep the lattice fixed to the world.
    const mat3 beds = mat3(2, 1, -1, 0, 3, 1, 1, -1, 2);
    uvec3 w = uvec3(view.eye + ivec3((p + view.eyeRest) / PLACE_UNIT));
    uvec3 at = uvec3(2u * w.x + w.z, w.x + 3u * w.y - w.z, w.y + 2u * w.z - w.x);
    float first = clamp(log2(2.8 * length(p) * pixelAngle() / PLACE_UNIT), finest, coarsest), fade = fract(first);
    vec4 sum = vec4(0);
    [[unroll]] for (int n = 0; n < octaves; n++) {
        float weight = n == 0 ? 1.0 - fade : n == octaves - 1 ? fade : 1.0;
        sum += weight * pow(falloff, float(n) - fade) * solidNoise(at, int(first) + 1 + n);
    }
    return Crags(sum.x, 0.25 * sum.yzw * beds);
}

#endif
