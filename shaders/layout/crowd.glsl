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

#endif
