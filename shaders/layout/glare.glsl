// Code generated from layout/glare.go by go generate. DO NOT EDIT.
#ifndef LAYOUT_GLARE_GLSL
#define LAYOUT_GLARE_GLSL

#include "lib/prelude.glsl"

// GlareUnit is the step of the integer sums that lamps are drawn into, as an
// exposed value, where 1 is nearly white.
const float GLARE_UNIT = 0.0009765625;

// GlareWords is how many sums a work pixel has.
const int GLARE_WORDS = 6;

// GlareTile is the side of the squares of work pixels that each have a mask: a bit
// for each of the 8×8 work pixels around the square, set if it has light.
const int GLARE_TILE = 3;

// GlareLamps is how many lamps one workgroup draws, with an invocation for each quarter.
const int GLARE_LAMPS = 32;

#endif
