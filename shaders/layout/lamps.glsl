// Code generated from layout/lamps.go by go generate. DO NOT EDIT.
#ifndef LAYOUT_LAMPS_GLSL
#define LAYOUT_LAMPS_GLSL

#include "lib/prelude.glsl"

// CutSize is how many clusters a cell of the light grid divides the lamps into.
const int CUT_SIZE = 32;

// MaxCandidates is the most lamps that one resampling weighs.
const int MAX_CANDIDATES = 16;

// GlareUnit is the step of the integer sums that lamps are drawn into, in cd/m².
const float GLARE_UNIT = 9.536743e-07;

// GlareWords is the size of a pixel's sums: 64 bits for each channel.
const int GLARE_WORDS = 6;

// Lamp is a row of the producer manifest. Its index is its producer id.
struct Lamp {
    ivec3 place; // in PlaceUnit
    float radius;
    vec3 intensity; // cd
    uint tickets; // how many of the light grid's tickets name it
};

// LampSet heads the manifest.
struct LampSet {
    int count;
    int pad0[3];
};

// LightGrid heads the words of the light grid: its quadtree, then its tickets.
// A positive node is the index of its four children; any other is minus the
// number of its cut.
struct LightGrid {
    ivec3 centre; // in PlaceUnit
    float side; // of the root cell, in metres
    int ticketsAt; // the word of the first ticket
    int pad0[3];
};

// Cluster is one of a cut's runs of tickets. It starts where the one before ends.
struct Cluster {
    uint end; // one past its last ticket
    float chance; // of drawing from this cluster or an earlier one
};

#endif
