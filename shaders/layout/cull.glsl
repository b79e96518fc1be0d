// Code generated from layout/cull.go by go generate. DO NOT EDIT.
#ifndef LAYOUT_CULL_GLSL
#define LAYOUT_CULL_GLSL

#include "lib/prelude.glsl"

// PartClusters is how many clusters of one instance a cull invocation lists.
const int PART_CLUSTERS = 128;

// PropGroup is how many parts one workgroup culls.
const int PROP_GROUP = 128;

// PropBiases is how many degrees of coarseness overfull draw lists can choose
// from. Each doubles the error that is allowed.
const int PROP_BIASES = 8;

// ListRoom is the most clusters that the lists of all views hold together.
const int LIST_ROOM = 1048576;

// PropVerdict is what the views make of one part.
struct PropVerdict {
    uint views; // a bit for each that may show it
    float error; // that it may show, in metres of its model
};

// PropTotals sums the tallies of all workgroups.
struct PropTotals {
    uint counts[40];
    uint biasBefore;
};

// PropParams is the same for both parts of the cull pass.
struct PropParams {
    uint parts;
    uint room; // of the lists
    uint biases; // 1 if the lists have room whatever the view
};

// AimParams says which records of the rays' trees may be instances.
struct AimParams {
    PropParams cull;
    uint first;
    uint count;
};

#endif
