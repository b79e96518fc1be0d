// Code generated from layout/overlay.go by go generate. DO NOT EDIT.
#ifndef LAYOUT_OVERLAY_GLSL
#define LAYOUT_OVERLAY_GLSL

#include "lib/prelude.glsl"

// OverlayPanel says where a grid of characters lies on the picture. Lengths are in pixels.
struct OverlayPanel {
    ivec2 corner; // top left
    ivec2 size;
    ivec2 cell; // one character
    ivec2 grid; // columns and rows
    int padding; // between the panel's edge and the text, and the radius of its corners
    int pad0;
};

#endif
