// Code generated from layout/build.go by go generate. DO NOT EDIT.
#ifndef LAYOUT_BUILD_GLSL
#define LAYOUT_BUILD_GLSL

#include "lib/prelude.glsl"

// The shape of a ground page, which snowmesh/field makes.
const int PAGE_SHIFT = 6;
const int PAGE_SIDE = 67;

// SampleBits is how many of the 64 bits of a ground coordinate are fraction.
const int SAMPLE_BITS = 40;

// BlockCells is the side of the part of a tile that one workgroup builds.
const int BLOCK_CELLS = 16;

// PadGrip is how much a pad outweighs the ground inside its rectangle.
const int PAD_GRIP = 16777216;

// The forms of obstacles, as snowmesh/field numbers them.
const int FORM_BUILDING = 1;
const int FORM_BOULDER = 2;
const int FORM_FENCE = 3;
const int FORM_TREE = 4;

// The kinds of marks, as snowmesh/edit numbers them.
const int MARK_CARVE = 1;
const int MARK_FILL = 2;
const int MARK_PRESS = 3;
const int MARK_PLOUGH = 4;
const int MARK_LEFT_BOOT = 5;
const int MARK_RIGHT_BOOT = 6;
const int MARK_RUNNERS = 7;
const int MARK_TROUGH = 8;

// MarkUnit is the step of a mark's place, and MostHeaped the most that marks add to the snow, in metres.
const float MARK_UNIT = 0.00024414063;
const float MOST_HEAPED = 16.0;

// PageSample is one ground sample.
struct PageSample {
    int height; // in HeightUnit
    float cover;
};

// Plot is a rectangle on the map.
struct Plot {
    ivec2 vertex; // at or before its centre, in finest cells
    vec2 rest; // metres from there to its centre
    vec2 axis;
    vec2 halfSize;
};

// Pad is a rectangle of level ground, as snowmesh/field defines it.
struct Pad {
    Plot plot;
    float blend;
    int height; // in HeightUnit
};

// Drift is an obstacle in the snow, as snowmesh/field defines it.
struct Drift {
    Plot plot;
    ivec2 low; // the first and the last vertex that it changes, in finest cells
    ivec2 high;
    int form;
    float eaves;
    float size;
    float pad0;
};

// Mark is a piece of an edit or a print, as snowmesh/edit defines it.
struct Mark {
    ivec2 from; // in MarkUnit
    vec2 along;
    float size;
    float depth;
    float bank;
    float spill;
    float reach;
    float laid; // the snow on open ground when it was made; any more has fallen into it
    int kind;
    uint serial;
};

// TileJob asks for one tile. Ground coordinates are 64-bit fixed point, low
// word first, so a vertex finds the same ground from whichever tile it is built.
struct TileJob {
    // Amounts is the snow depth on open ground in the world tile that holds
    // First, and in its neighbours along +X, +Z and both.
    vec4 amounts;
    uvec2 groundX; // at the apron vertex before First
    uvec2 groundZ;
    uvec2 perCellX;
    uvec2 perCellZ;
    ivec2 first; // world vertex
    ivec2 samples; // the size of the ground grid
    ivec2 pages; // the size of that grid's wrap-around window of pages
    int firstPage;
    int level;
    int slot;
    int entry; // in the tile table
    int firstPad; // in its batch's list
    int pads;
    int firstDrift;
    int drifts;
    int firstMark;
    int marks;
};

// BuildParams is what all tiles of one scene share.
struct BuildParams {
    ivec2 wind;
    float relief;
    float reliefDepth; // snow thinner than this has less relief
    uint stamp;
    uint firstJob; // of the batch
    float drifting; // how strongly the wind moves snow
    uint pad0;
};

#endif
