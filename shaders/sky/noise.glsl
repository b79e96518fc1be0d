// Fractal noise for clouds, the moon's face and the Milky Way.
#ifndef SKY_NOISE_GLSL
#define SKY_NOISE_GLSL

#include "lib/prelude.glsl"

// Smooth noise from -1 to 1, then its gradient.
vec3 swell(vec2 p) {
    uvec2 cell = uvec2(ivec2(floor(p)));
    uvec4 corners = (cell.x + uvec4(0, 1, 0, 1)) * 0x9e3779b1u + (cell.y + uvec4(0, 0, 1, 1)) * 0x85ebca77u;
    corners = (corners ^ (corners >> 15u)) * 0x2c1b3c6du;
    corners = (corners ^ (corners >> 13u)) * 0x297a2d39u;
    vec4 h = vec4(ivec4(corners)) / 2147483648.0;
    vec2 f = fract(p), s = f * f * (3.0 - 2.0 * f);
    vec2 rows = mix(h.xz, h.yw, s.x);
    return vec3(mix(rows.x, rows.y, s.y), 6.0 * f * (1.0 - f) * vec2(mix(h.y - h.x, h.w - h.z, s.y), rows.y - rows.x));
}

// Five octaves of it, less those finer than `blur`. The gradient favours the
// coarse ones, as light that has soaked through a cloud does.
vec3 billows(vec2 p, float blur) {
    const mat2 finer = mat2(1.7, 1.2, -1.2, 1.7);
    mat2 octave = mat2(0.8, 0.6, -0.6, 0.8);
    vec3 sum = vec3(0), weight = vec3(0.6);
    [[dont_unroll]] for (int i = 0; i < 5; i++) {
        vec3 n = swell(octave * p + float(i) * 17.3) * saturate(1.5 - 3.0 * blur * length(octave[0]));
        sum += weight * vec3(n.x, n.yz * octave);
        octave = finer * octave;
        weight *= vec3(0.55, 0.36, 0.36);
    }
    return sum;
}

#endif
