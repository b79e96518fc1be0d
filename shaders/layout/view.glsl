// Code generated from layout/view.go by go generate. DO NOT EDIT.
#ifndef LAYOUT_VIEW_GLSL
#define LAYOUT_VIEW_GLSL

#include "lib/prelude.glsl"

// Where the shared includes bind. Bindings below these belong to the pass.
const int VIEW_BINDING = 16;
const int SNOW_BINDING = 17;
const int BODIES_BINDING = 23;
const int LAMPS_BINDING = 26;
const int CASCADES_BINDING = 33;
const int VISIBILITY_BINDING = 35;
const int LIGHTING_BINDING = 36;
const int PROPS_BINDING = 40;

// The rasterized views: the camera's, then the sun's cascades.
const int CASCADE_COUNT = 4;
const int VIEW_COUNT = 5;

// NearPlane is the least depth that is drawn, in metres. Depth is stored
// reversed, as NearPlane over the distance along the view axis.
const float NEAR_PLANE = 0.05;

// PlaceUnit is the step of fixed-point world positions, in metres. An int32
// then reaches 524 km from the origin.
const float PLACE_UNIT = 0.00024414063;

// A visibility word names what a pixel shows: a draw list index above a
// triangle number, with PropBit if the list is the props', or BodyBit and a
// body's index above the number of its part.
const int TRIANGLE_BITS = 7;
const int FACE_BITS = 6;
const uint BODY_BIT = 2147483648u;
const uint PROP_BIT = 1073741824u;

// Objects have numbers that last from frame to frame. Body i is
// ObjectBodies + i, and prop i is ObjectProps + i.
const uint OBJECT_SKY = 0u;
const uint OBJECT_SNOW = 1u;
const uint OBJECT_BODIES = 2u;
const uint OBJECT_PROPS = 131072u;

// Lens turns pixels into directions and back.
struct Lens {
    vec3 right;
    float tanX; // of half the horizontal field of view
    vec3 up;
    float tanY;
    vec3 forward;
    float pad0;
    vec2 jitter; // where in each pixel the sample lies, from its centre
    vec2 pad1;
};

// View describes one frame. Shader space has the world's axes, in metres, with
// the eye at its origin and the Earth flat.
struct View {
    mat4 clipFromWorld[5];
    mat4 cullFromWorld[5]; // the same, with a margin, or frozen
    Lens lens;
    Lens before; // on the previous frame
    ivec3 eye;
    uint frame;
    vec3 eyeRest; // what Eye, in PlaceUnit, leaves over, in metres
    uint seed;
    vec3 eyeShift; // the eye's move since the previous frame
    float curvature; // drop per square metre of horizontal distance
    vec3 lodEye; // of the camera that chooses detail
    float lodAngle; // the error that a prop may show from there, in radians
    vec4 cascadeRadii;
    ivec2 size; // of the picture
    ivec2 grid; // of the work grid
    int cascadeSize;
    int views; // how many are drawn: 1 when there is no sun
    uint hasHistory; // 0 on the first frame after a reset
    uint clay;
};

#endif
