// Code generated from layout/rates.go by go generate. DO NOT EDIT.
#ifndef LAYOUT_RATES_GLSL
#define LAYOUT_RATES_GLSL

#include "lib/prelude.glsl"

// The kinds of ray that rates/aim.comp lists, and rates/trace.comp traces.
const uint RATE_SHADOW = 0u; // to a producer
const uint RATE_COSINE = 1u; // to the sky or a bounce

// A workgroup of rates/copy.comp has RateGroup invocations, each of which copies RateCopies × 16 bytes.
const int RATE_GROUP = 128;
const int RATE_COPIES = 4;

// RateList heads the rays, which are ProbeRays.
struct RateList {
    uint count;
    uint pad0[3];
};

#endif
