// The snow that clings to an imported model where it is too steep or too fine for a slab.
#ifndef LIB_DUSTING
#define LIB_DUSTING
#include "lib/props.glsl"

// Smooth noise from -1 to 1, with cells of size 1.
float clumps(vec3 at) {
    vec3 f = smoothstep(0.0, 1.0, fract(at));
    uvec3 cell = uvec3(ivec3(floor(at)));
    uvec4 keys = (cell.x + uvec4(0, 1, 0, 1)) * 0x9e3779b1u ^ (cell.y + uvec4(0, 0, 1, 1)) * 0x85ebca77u;
    vec4 v = vec4(-1);
    [[unroll]] for (uint i = 0u; i < 2u; i++) {
        uvec4 bits = keys + (cell.z + i) * 0xc2b2ae3du;
        bits = (bits ^ bits >> 15) * 0x2c1b3c6du;
        v += vec4((bits ^ bits >> 13) * 0x297a2d39u >> 16) * ((i == 0u ? 1.0 - f.z : f.z) / 32768.0);
    }
    return mix(mix(v.x, v.y, f.x), mix(v.z, v.w, f.x), f.y);
}

// From 0 under a roof to 1 in the open, at a point of a model that may lie `slack` below its top.
float openness(uint finish, vec3 p, float slack) {
    ivec2 size = finishes[finish].coverSize;
    vec2 at = clamp((p.xz - finishes[finish].coverCorner) / finishes[finish].coverCell, vec2(0), vec2(size) - 1.001), f = fract(at);
    uint first = finishes[finish].heights + uint(int(at.y) * size.x + int(at.x)), next = first + uint(size.x);
    vec4 tops = uintBitsToFloat(uvec4(texels[first], texels[first + 1u], texels[next], texels[next + 1u]));
    vec4 open = step(tops, vec4(p.y + slack));
    return mix(mix(open.x, open.y, f.x), mix(open.z, open.w, f.x), f.y);
}

// The share of a point that is white. `rise` is the y of its normal, and `width` that of its pixel.
float dusting(int instance, uint finish, vec3 position, float rise, float width, bool leafy) {
    bool tree = finishes[finish].tree != 0u;
    float halfWhite = tree ? 0.2 : 0.3; // the rises of slopes of 78° and 73°
    float clump = tree && !leafy ? 0.6 : 0.3, grain = 0.25 * clump; // metres
    float load = snowLoad(instance);
    if (load == 0.0 || rise <= 0.0) return 0.0;
    vec3 p = toModel(ownerOf(instance), position);
    // Turned, so that no wall lies along the lattice; squeezed, since snow lodges in level bands.
    vec3 at = rotate(vec4(0.1, 0.3, 0.1, 0.9434), p * vec3(1.0, 1.6, 1.0));
    vec2 shown = saturate(vec2(clump, grain) / width - 1.0);
    float noise = dot(vec2(clumps(at / clump), clumps(at / grain)), vec2(0.8, 0.35) * shown);
    // Leaves and boughs bend, and shed about half of theirs.
    bool bends = leafy || tree;
    float hold = bends ? min(rise, halfWhite + 0.02) + 0.4 * noise : rise + 0.25 * noise;
    float blur = mix(bends ? 0.3 : 0.15, 0.035, shown.x), least = halfWhite + 0.2 * (1.0 - load);
    float slope = sqrt(1.0 - min(rise * rise, 1.0)) / max(rise, 0.2);
    float slack = finishes[finish].coverCell * (0.5 + 1.5 * slope) + 2.0 * width;
    return smoothstep(least - blur, least + blur, hold) * saturate(8.0 * load) * smoothstep(0.08, 0.16, rise) * openness(finish, p, slack);
}

#endif
