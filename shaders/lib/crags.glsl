// The crags of rock and the grain of snow: finer than any tile holds, and evaluated per pixel.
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

// The finest detail of rock and of snow, as shifts of PLACE_UNIT: 6 cm and 2 mm.
const float CRAG_SHIFT = 8.0, GRAIN_SHIFT = 3.0;

// Octaves fade in and out with distance, so that none is finer than two pixels.
struct Octaves {
    uvec3 at[2]; // in the lattice and in its mirror image, which octaves take in turn
    float hand;  // -1 if the first is the mirror image
    int first;   // the finest one's shift
    float fade;  // how far that one has faded, and the coarsest come in
};

// The lattice's columns must be whole numbers, which keep it fixed to the world.
Octaves octavesAt(vec3 p, mat3 lattice, float finest, float pixels) {
    const float coarsest = 23.0; // 2 km
    float first = clamp(log2(pixels * length(p) * pixelAngle() / PLACE_UNIT), finest, coarsest);
    int hand = 1 - 2 * (int(first) & 1);
    uvec3 w = uvec3(view.eye + ivec3((p + view.eyeRest) / PLACE_UNIT));
    uvec3 across = uvec3(ivec3(lattice[0]) * hand) * w.x, rest = uvec3(ivec3(lattice[1])) * w.y + uvec3(ivec3(lattice[2])) * w.z;
    return Octaves(uvec3[](rest + across, rest - across), float(hand), int(first) + 1, fract(first));
}

// Noise, and a quarter of its gradient along the world's axes.
vec4 octave(Octaves o, mat3 lattice, int n) {
    vec4 noise = solidNoise(o.at[n & 1], o.first + n);
    return vec4(noise.x, noise.yzw * lattice * vec3((n & 1) == 0 ? o.hand : -o.hand, 1.0, 1.0) * 0.25);
}

float octaveWeight(Octaves o, int n, int count) {
    return n == 0 ? 1.0 - o.fade : n == count - 1 ? o.fade : 1.0;
}

struct Crags {
    float height; // about -2 in a gully to 2 on a rib
    float pallor; // about -1 to 1
    vec3 gradient, fineGradient;
};

Crags cragsAt(vec3 p) {
    const int count = 6;
    // Cells are twice as tall as they are wide, so ribs and gullies run down a face.
    const mat3 lattice = mat3(3, -1, -2, 1, 1, 1, 1, -3, 2);
    Octaves o = octavesAt(p, lattice, CRAG_SHIFT, 3.4);
    Crags sum = Crags(0.0, 0.0, vec3(0), vec3(0));
    // From one octave to the next: in the height, its gradient and the fine gradient.
    const vec3 growth = vec3(1.15, 1.1, 0.6);
    vec3 gain = vec3(0.9, 0.85, 1.0) * pow(growth, -o.fade - vec3(2, 2, 0));
    [[unroll]] for (int n = 0; n < count; n++, gain *= growth) {
        float weight = octaveWeight(o, n, count), size = float(n) - o.fade;
        vec4 noise = octave(o, lattice, n);
        // The coarse octaves are folded, which cuts them into buttresses with sharp gullies between.
        vec4 folded = mix(noise, vec4(2.3 * abs(noise.x) - 0.75, 1.5 * sign(noise.x) * noise.yzw), saturate(size / 2.5));
        sum.height += weight * gain.x * folded.x;
        sum.pallor += weight * noise.x;
        sum.gradient += weight * gain.y * folded.yzw;
        sum.fineGradient += weight * gain.z * folded.yzw;
    }
    return sum;
}

// The gradient of the snow's grain. As `far` goes from 0 to 1, grains give way to swells.
vec3 grainAt(vec3 p, float far) {
    const int count = 4;
    const mat3 lattice = mat3(2, 1, -1, 1, 2, 2, 1, -2, 2);
    Octaves o = octavesAt(p, lattice, GRAIN_SHIFT, mix(2.8, 9.0, far));
    vec3 sum = vec3(0);
    float growth = mix(0.68, 1.0, far), gain = pow(growth, -o.fade);
    [[unroll]] for (int n = 0; n < count; n++, gain *= growth) sum += octaveWeight(o, n, count) * gain * octave(o, lattice, n).yzw;
    return sum;
}

#endif
