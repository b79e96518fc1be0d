// Code generated from layout/crowd.go by go generate. DO NOT EDIT.
#ifndef LAYOUT_CROWD_GLSL
#define LAYOUT_CROWD_GLSL

#include "lib/prelude.glsl"

// MemberGroup is the size of the workgroup that poses one member. It is at least a figure's nodes.
const int MEMBER_GROUP = 64;

// Member tells the device how to pose the body in one slot of the crowd.
struct Member {
    // Poses are where four of its figure's poses begin among the rows: two phases of the stride
    // at one vigour, and the same at the next. The second set is the previous frame's.
    ivec4 poses[2];
    vec4 shares; // of the later phase and of the greater vigour; then the previous frame's
    vec3 offset; // of its centre from BodySet.Anchor
    float margin; // that its boxes need for its turn since the previous frame
    int figureNodes; // the first of its figure's tree
    int nodes; // in that tree; 0 in a free slot
    int firstNode; // of its copy in the bodies' tree
    int pad0;
};

// Puppet tells the device how to pose one of the scene's own moving bodies.
struct Puppet {
    ivec3 centre; // in PlaceUnit
    int firstPart; // among all parts
    vec3 offset; // of its centre from BodySet.Anchor
    float padding; // of its boxes
    vec3 shift; // of its centre since the previous frame
    int parts;
    // Its joints' first rows, on this frame and the one before. Each has three, of the map from
    // the body at rest to an offset from that frame's centre.
    int firstRow;
    int firstRowBefore;
    int firstLimb;
    int firstBranch;
    int firstNode; // of its tree, among all nodes
    int nodes;
    int pad0[2];
};

// Limb is a puppet's part at rest.
struct Limb {
    vec4 rows[3]; // of the map from its own space to the body's
    vec3 halfSize; // of a box; of a cone, only y
    int joint;
    float lower; // a cone's radii
    float upper;
    uint kind;
    int pad0;
};

// Branch is a node of a puppet's tree, whose parts and nodes count from 0.
struct Branch {
    int first; // of the parts below it
    int end;
    int skip;
    int pad0;
};

#endif
