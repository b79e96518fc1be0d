// The snow that clings to an imported model where it is too steep or too fine for a slab.
#ifndef LIB_DUSTING
#define LIB_DUSTING
#include "lib/props.glsl"

// Smooth noise from -1 to 1, with cells of size 1.
float clumps(vec2 at) {
    vec2 f = smoothstep(0.0, 1.0, fract(at));
    uvec2 cell = uvec2(ivec2(floor(at)));
    uvec4 keys = (cell.x + uvec4(0, 1, 0, 1)) * 0x9e3779b1u ^ (cell.y + uvec4(0, 0, 1, 1)) * 0x85ebca77u;
    keys = (keys ^ keys >> 15) * 0x2c1b3c6du;
    vec4 v = vec4((keys ^ keys >> 13) * 0x297a2d39u >> 16) / 32768.0 - 1.0;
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
    const float bare = 0.28, white = 0.56; // of the rise
    const float clump = 0.22, grain = 0.06; // metres
    float load = snowLoad(instance);
    if (load == 0.0 || rise <= 0.0) return 0.0;
    vec3 p = toModel(ownerOf(instance), position);
    vec2 at = p.xz + 0.37 * p.y;
    vec2 shown = saturate(vec2(clump, grain) / width - 1.0);
    float noise = dot(vec2(clumps(at / clump), clumps(at / grain)), vec2(0.7, 0.45) * shown);
    // Leaves bend, and shed about half of theirs.
    float hold = leafy ? min(rise, 0.45) + 0.4 * noise : rise + 0.17 * noise;
    float blur = mix(leafy ? 0.3 : 0.14, 0.04, shown.x), middle = 0.5 * (bare + white) + 0.25 * (1.0 - load);
    float slope = sqrt(1.0 - min(rise * rise, 1.0)) / max(rise, bare);
    float slack = finishes[finish].coverCell * (0.5 + 1.5 * slope) + 2.0 * width;
    return smoothstep(middle - blur, middle + blur, hold) * saturate(8.0 * load) * saturate(8.0 * rise) * openness(finish, p, slack);
}

#endif
