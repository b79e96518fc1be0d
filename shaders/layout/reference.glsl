// Code generated from layout/reference.go by go generate. DO NOT EDIT.
#ifndef LAYOUT_REFERENCE_GLSL
#define LAYOUT_REFERENCE_GLSL

#include "lib/prelude.glsl"

// Paths is the push constants of the reference path tracer.
struct Paths {
    int first; // how many samples the mean already holds
    int count;
    int bounces;
    uint onGrid; // the paths start at the work pixels' sites
};

#endif
