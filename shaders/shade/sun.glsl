// The share of the sun that a surface sees: from the cascades near the camera,
// and from the work grid's rays beyond them.
#ifndef SHADE_SUN
#define SHADE_SUN
#include "lib/cascades.glsl"
#include "shade/far.glsl"

layout(binding = 2) readonly buffer FarBlock { uint answers[]; };

// The light of one work pixel times its weight, and that weight.
vec2 farAnswer(ivec2 cell, float depth) {
    const float sameRidge = 0.01, unsure = 0.05; // the first as a share of the depth
    uint answer = answers[gridIndex(clampToGrid(cell))];
    float apart = (uintBitsToFloat(answer) - depth) / (sameRidge * depth);
    float weight = answer == 0u ? 0.0 : ((answer & FAR_UNSURE) != 0u ? unsure : 1.0) / (1.0 + apart * apart);
    return vec2(answer & FAR_LIT, 1.0) * weight;
}

float farLight(ivec2 pixel, float depth) {
    // Every tap counts a little, in case the nearest shows something else.
    const float least = 1e-3;
    // A work pixel's surface lies at the pixel that holds its centre.
    vec2 at = vec2(pixel) / gridPitch() - 0.5, corner = floor(at), f = at - corner, sum = vec2(0);
    [[unroll]] for (int i = 0; i < 4; i++) {
        vec2 shares = mix(1.0 - f, f, bvec2(i & 1, i >> 1));
        sum += farAnswer(ivec2(corner) + ivec2(i & 1, i >> 1), depth) * (shares.x * shares.y + least);
    }
    // Something thin, or seen through a gap: ask the sixteen around it.
    int wider = sum.y == 0.0 ? 16 : 0;
    [[dont_unroll]] for (int i = 0; i < wider; i++) sum += farAnswer(ivec2(corner) + ivec2(i & 3, i >> 2) - 1, depth);
    return sum.x / max(sum.y, 1e-30);
}

// It is 0 for a surface that faces away. `dither` is two numbers from 0 to 1.
float sunVisibility(ivec2 pixel, uint object, vec3 p, vec3 normal, vec2 dither) {
    if (view.views == 1 || dot(normal, sunDirection()) <= 0.0) return 0.0;
    int cascade = cascadeAt(p, dither.x);
    if (cascade == CASCADE_COUNT) return farLight(pixel, dot(p, view.lens.forward));
    return cascadeLight(cascade, object, inPenumbra(cascade, p, normal, dither), normal);
}

#endif
