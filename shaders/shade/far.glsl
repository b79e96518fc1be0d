// The sun's shadows beyond the cascades, which rays find on the work grid. That
// far off, the sun's own width blurs a ridge's shadow over as many pixels.
#ifndef SHADE_FAR
#define SHADE_FAR
#include "lib/light.glsl"

// A work pixel's answer is its depth, with these in the lowest bits. 0 is no answer.
const uint FAR_LIT = 1u;
// A prop that faces away from the sun says little about its neighbours, and a near surface too.
const uint FAR_UNSURE = 2u;

// Covers the unit square evenly over any few pixels, and over any few frames.
vec2 evenDither(ivec2 pixel) {
    const vec2 plastic = vec2(0.7548777, 0.5698403);
    vec2 start = vec2(dot(vec2(pixel), plastic), dot(vec2(pixel), vec2(0.3819660, 0.7071068)));
    return fract(start + float(view.frame & 1023u) * plastic);
}

#endif
