// Code generated from layout/flakes.go by go generate. DO NOT EDIT.
#ifndef LAYOUT_FLAKES_GLSL
#define LAYOUT_FLAKES_GLSL

#include "lib/prelude.glsl"

// FlakeLayers is how many lattices of flakes surround the camera, each
// twice as coarse as the one before.
const int FLAKE_LAYERS = 5;

// FlakeSide is how many cells of a lattice are visited along each axis.
const int FLAKE_SIDE = 40;

// FlakeGroup is the size of a workgroup.
const int FLAKE_GROUP = 32;

// FlakeVisits is how many cells an invocation visits. Few of those are in view.
const int FLAKE_VISITS = 8;

// FlakeLamps is the most lamps that light the flakes.
const int FLAKE_LAMPS = 64;

// FlakeCycle is the time after which all fluttering repeats, in seconds.
const float FLAKE_CYCLE = 64.0;

// FlakeCoverSteps is a whole pixel's cover in the integer sums.
const float FLAKE_COVER_STEPS = 65536.0;

// FlakeLayer is a lattice that drifts with the wind, and has at most one flake in each cell.
struct FlakeLayer {
    ivec3 cell; // that the eye is in
    float pitch; // the side of a cell, m
    vec3 within; // where in that cell the eye is, 0 to 1
    uint pad0;
    vec3 velocity; // m/s
    uint pad1;
};

// FlakeLamp is a lamp near the camera.
struct FlakeLamp {
    vec3 position; // from the eye
    float radius;
    vec3 intensity; // cd
    float opening; // the cosine of half its cone
    vec3 aim; // zero if it shines all round
    uint pad0;
};

// Flurry is the falling snow on one frame.
struct Flurry {
    FlakeLayer layers[5];
    FlakeLamp lamps[64];
    int lampCount;
    float filled; // the share of cells that have a flake
    float phase; // the time, as a share of FlakeCycle
    float unit; // the step of the integer sums, in cd/m²
};

#endif
