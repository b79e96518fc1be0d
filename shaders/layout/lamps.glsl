// Code generated from layout/lamps.go by go generate. DO NOT EDIT.
#ifndef LAYOUT_LAMPS_GLSL
#define LAYOUT_LAMPS_GLSL

#include "lib/prelude.glsl"

// The domains that a sample can lie in. Those before the sky have producers.
const uint DOMAIN_NONE = 0u;
const uint DOMAIN_POINT = 1u; // a point lamp, with no coordinate
const uint DOMAIN_SPHERE = 2u; // a sphere lamp: a polar coordinate in the cone that it fills
const uint DOMAIN_SPOT = 3u; // either of those, shining into a cone
const uint DOMAIN_TUBE = 4u; // a segment: the shares along and across it
const uint DOMAIN_BODY = 5u; // a glowing body: a point on its hull, in its own space
const uint DOMAIN_TRIANGLE = 6u; // an emissive triangle: barycentric coordinates
const uint DOMAIN_SKY = 7u; // a direction
const uint DOMAIN_BOUNCE = 8u; // the point that a ray hit, in its object's space

// MaxFlocks is the most groups that the roamers are divided into.
const int MAX_FLOCKS = 32;

// FlockCandidates is how many roamers one resampling weighs: one batch of lib/lightgrid.glsl.
const int FLOCK_CANDIDATES = 4;

// CutSize is how many clusters a cell of the light grid divides the lamps into.
const int CUT_SIZE = 32;

// MaxCandidates is the most producers that one resampling draws from the grid.
const int MAX_CANDIDATES = 16;

// Producer is a row of the manifest: something that gives light. Its index is its id.
struct Producer {
    ivec3 place; // in PlaceUnit
    float radius; // of a lamp, or of a sphere around anything else
    vec3 intensity; // cd: a triangle's along its normal, a tube's or a body's on average
    uint tickets; // how many of the light grid's tickets name it
    vec3 axis; // a spot's aim or a triangle's normal
    float cone; // 1 - cos of half a spot's angle; negative for a triangle; else 0
    uint domain;
    int source; // its body or prop; a flock's first producer
    int detail; // the word of a triangle's corners in the light grid; a flock's size
    uint fade; // two halves, 0 for none: a lamp's range in metres, and the share of Cone that is penumbra
};

// Manifest heads the rows. They are the producers that roam, the lamps, the rest
// of those that are refreshed on each frame, the still triangles, and then a row
// for each flock of roamers.
struct Manifest {
    int count; // of producers
    int cap; // samples of those from here on are never reused
    int roamers;
    int flocks;
    int firstLamp;
    int lamps;
    int sampledProps; // cosine rays alone find the glow of props from here on
    float glowReach; // metres beyond which they find no glow that samples do not carry
};

// Rows is a run of the manifest.
struct Rows {
    int first;
    int count;
};

// LightGrid heads the words of the light grid: its quadtree, its tickets, and
// the corners of the models' emissive triangles. A positive node is the index
// of its four children; any other is minus the number of its cut.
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
