// Code generated from layout/raster.go by go generate. DO NOT EDIT.
#ifndef LAYOUT_RASTER_GLSL
#define LAYOUT_RASTER_GLSL

#include "lib/prelude.glsl"

// SubpixelBits is the precision of the compute rasterizer's vertices.
const int SUBPIXEL_BITS = 8;

// RasterParams is the same for both halves of the compute rasterizer.
struct RasterParams {
    uint queueRoom;
    uint views;
};

// LargeQueue heads the list of triangles that one invocation should not draw alone.
struct LargeQueue {
    uint groups[3]; // dispatches it
    uint count; // may pass the queue's room
};

// LargeWork is a share of a large triangle's pixels.
struct LargeWork {
    uint triangle; // its number in its view
    uint share; // view << 24 | shares << 12 | this one
};

#endif
