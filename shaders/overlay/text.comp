// One invocation blends the panel, and the text on it, over one pixel of the picture.
#version 460
#include "layout/overlay.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

// Both hold four bytes to a word: the coverage of each glyph's cell, row by row, and the glyph in each cell of the grid.
layout(binding = 0) readonly buffer Atlas { uint atlas[]; };
layout(binding = 1) readonly buffer Text { uint text[]; };
layout(binding = 2, rgba8) uniform image2D picture;

layout(push_constant) uniform Push { OverlayPanel panel; };

// In sRGB codes, where the blend happens too: that is what font rasterizers tune their coverage for.
const vec3 PANEL_COLOR = vec3(0.04, 0.06, 0.10);
const vec3 INK_COLOR = vec3(0.94, 0.96, 1.0);
// Enough to keep the ink readable over sunlit snow.
const float PANEL_OPACITY = 0.7;

uint byteOf(uint word, int index) { return bitfieldExtract(word, 8 * (index & 3), 8); }

float inkCoverage(ivec2 onGrid) {
    if (any(lessThan(onGrid, ivec2(0))) || any(greaterThanEqual(onGrid, panel.grid * panel.cell))) return 0.0;
    ivec2 cell = onGrid / panel.cell;
    ivec2 inCell = onGrid - cell * panel.cell;
    int place = cell.y * panel.grid.x + cell.x;
    int glyph = int(byteOf(text[place >> 2], place));
    int texel = (glyph * panel.cell.y + inCell.y) * panel.cell.x + inCell.x;
    return float(byteOf(atlas[texel >> 2], texel)) / 255.0;
}

// The share of a pixel that lies inside the panel's rounded corners.
float panelCoverage(ivec2 onPanel) {
    vec2 halfSize = 0.5 * vec2(panel.size);
    float radius = float(panel.padding);
    vec2 pastCore = max(abs(vec2(onPanel) + 0.5 - halfSize) - (halfSize - radius), 0.0);
    return saturate(radius + 0.5 - length(pastCore));
}

void main() {
    ivec2 onPanel = ivec2(gl_GlobalInvocationID.xy);
    ivec2 pixel = panel.corner + onPanel;
    if (any(greaterThanEqual(onPanel, panel.size)) || any(greaterThanEqual(pixel, imageSize(picture)))) return;
    vec3 color = mix(imageLoad(picture, pixel).rgb, PANEL_COLOR, PANEL_OPACITY * panelCoverage(onPanel));
    imageStore(picture, pixel, vec4(mix(color, INK_COLOR, inkCoverage(onPanel - panel.padding)), 1.0));
}
