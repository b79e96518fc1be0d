// Code generated from layout/records.go by go generate. DO NOT EDIT.
#ifndef LAYOUT_RECORDS_GLSL
#define LAYOUT_RECORDS_GLSL

#include "lib/prelude.glsl"

// The kinds of records.
const uint RECORD_NODE = 0u;
const uint RECORD_PAIR = 1u;
const uint RECORD_INSTANCE = 2u;
const uint RECORD_KIND_BITS = 2u;
const uint RECORD_KIND = 3u;

// OrderBits is the room that a node's link leaves a ray to note which children it has yet to visit.
const uint ORDER_BITS = 9u;

// The first records are roots. Record 0 leads nowhere, and after each of these is the same for the
// previous frame.
const uint ROOT_ALL = 1u;
const uint ROOT_MOVING = 3u; // of just the props that move
const int ROOT_RECORDS = 5;

// TraceStack is room for a path down both levels of the BVH, at one entry a node.
const int TRACE_STACK = 64;

// Record is one step of a ray through the props' BVH. The low bits of its link give its kind.
//
// 	          Axes[axis][i]                  Rest                      above the kind
// 	node      child i's slab, as the word    the point that slabs      its first child,
// 	          and its low half shifted up:   are counted from          above OrderBits
// 	          a centre and a radius
// 	pair      corner i, of triangles 012     four 16-bit sinks; the    the first triangle
// 	          and 123                        second triangle, with
// 	                                         the bits that both have
// 	instance  a row of model from world,     its model's root, and     its number
// 	          and then its place             its load of snow
struct Record {
    uvec4 axes[3];
    uvec3 rest;
    uint link;
};

#endif
