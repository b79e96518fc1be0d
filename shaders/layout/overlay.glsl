// Code generated from layout/overlay.go by go generate. DO NOT EDIT.
#ifndef LAYOUT_OVERLAY_GLSL
#define LAYOUT_OVERLAY_GLSL

#include "lib/prelude.glsl"

// OverlayTileSide is the width, in pixels, of the squares that marks are sorted into.
const int OVERLAY_TILE_SIDE = 16;

// The kinds of marks.
const uint MARK_BOX = 0u;
const uint MARK_LINE = 1u;
const uint MARK_MASK = 2u;

// OverlayMark is one shape of the overlay. Lengths are in pixels.
struct OverlayMark {
    vec2 from; // a box's or a mask's corners, or a line's ends
    vec2 to;
    float radius;
    float blur;
    uint left; // sRGB codes and opacity, red in the low byte
    uint right;
    uint kind;
    int mask; // its first byte in the atlas
};

// OverlayTile is a square of the picture that some marks touch.
struct OverlayTile {
    ivec2 corner;
    uint first; // its run of the list of marks
    uint end;
};

#endif
