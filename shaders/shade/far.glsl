// The sun's shadows beyond the cascades, which rays find on the work grid. That
// far off, the sun's own width blurs a ridge's shadow over as many pixels.
#ifndef SHADE_FAR
#define SHADE_FAR
#include "lib/light.glsl"

// A work pixel's answer is its depth, with these in the lowest bits. 0 is no answer.
const uint FAR_LIT = 1u;
// A prop that faces away from the sun says little about its neighbours, and a near surface too.
const uint FAR_UNSURE = 2u;

#endif
