// Code generated from layout/raster.go by go generate. DO NOT EDIT.
#ifndef LAYOUT_RASTER_GLSL
#define LAYOUT_RASTER_GLSL

#include "lib/prelude.glsl"

// SubpixelBits is the precision of the compute rasterizer's vertices.
const int SUBPIXEL_BITS = 8;

// MaxGroups is the least that every device can dispatch along an axis.
const uint MAX_GROUPS = 65535u;

// ClipGroup is how many triangles one workgroup clips.
const int CLIP_GROUP = 32;

// The depth pyramid holds the farthest depth in each tile of the picture. Its finest tiles
// are 2^PyramidShift pixels wide, and a workgroup makes one tile of its coarsest level.
const int PYRAMID_SHIFT = 2;
const int PYRAMID_LEVELS = 4;
const int PYRAMID_SIDE = 8; // in the finest tiles

// Bodies are traced in square tiles of pixels, which are dispatched in rows of BodyTileColumns.
const int BODY_TILE = 8;
const int BODY_TILE_COLUMNS = 64;

// RasterParams is the same for all parts of the compute rasterizer.
struct RasterParams {
    uint queueRoom; // for triangles to clip, and for shares of large ones
    uint mediumRoom;
    uint views;
};

// RasterQueue heads a list of work that one part leaves to the next.
struct RasterQueue {
    uint groups[3]; // dispatches it
    uint count; // may pass the queue's room
};

// ScreenTriangle is wound so that its edge functions are positive inside.
struct ScreenTriangle {
    vec3 depths;
    uint word; // for the visibility buffer
    ivec2 a; // in subpixels
    ivec2 b;
    ivec2 c;
    int view;
    int pad0;
};

// MediumTriangle is a ScreenTriangle whose sides fit in 16 bits.
struct MediumTriangle {
    vec3 depths;
    uint word;
    ivec2 a; // with the view below x
    ivec2 sides; // to B and to C: y << 16 | x
};

// RasterQueues heads the work that one part of the compute rasterizer leaves to the next.
struct RasterQueues {
    RasterQueue medium[2]; // early and late
    RasterQueue large;
};

// LargeShare is one workgroup's share of a large triangle. A triangle's shares
// follow each other, and only the first holds it.
struct LargeShare {
    ScreenTriangle triangle;
    uint first;
    uint shares;
    uint pad0[2];
};

#endif
