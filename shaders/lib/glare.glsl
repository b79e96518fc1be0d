// The lamps themselves, as the eye sees them. Each work pixel sums the light that
// falls in it, and that light's place and width. So a lamp comes back round and
// sharp at any pixel of the picture, and a crowd of them costs no more than one.
//
// The includer declares `uint glare[]`: GLARE_WORDS planes of the work grid, then
// two words of mask for each tile.
#ifndef LIB_GLARE
#define LIB_GLARE
#include "layout/glare.glsl"

// How far a spot's light reaches, and the half side of the square of work pixels
// that holds all spots within that reach.
const float SPOT_REACH = 2.25;
const int SPOT_WINDOW = 3;

// The planes after red, green and blue. Each sums a share from 0 to 1, times their mean.
const int GLARE_X = 3, GLARE_Y = 4, GLARE_WIDTH = 5;
const float WIDEST_SPOT = 2.0;

// Lengths are in work pixels.
struct Spot {
    vec3 light; // exposed, as a mean over one work pixel
    vec2 centre;
    float width;
};

int glareWord(ivec2 grid, ivec2 cell, int plane) {
    return (plane * grid.y + cell.y) * grid.x + cell.x;
}

// Tiles hold the corners of work pixels, so the last is at the grid's size.
int glareMask(ivec2 grid, ivec2 tile) {
    return GLARE_WORDS * grid.x * grid.y + 2 * (tile.y * (grid.x / GLARE_TILE + 1) + tile.x);
}

// The work pixel of a mask's first bit.
ivec2 maskOrigin(ivec2 tile) {
    return tile * GLARE_TILE - SPOT_WINDOW;
}

// The work pixels whose spots may reach a point: four rows of eight in each word.
struct Window {
    ivec2 origin;
    uvec2 bits;
};

Window spotsAround(ivec2 grid, vec2 point) {
    ivec2 corner = min(ivec2(round(point)), grid), tile = corner / GLARE_TILE, within = corner - tile * GLARE_TILE;
    uvec2 bits = uvec2(glare[glareMask(grid, tile)], glare[glareMask(grid, tile) + 1]) & 0x3f3f3f3fu << within.x;
    return Window(maskOrigin(tile), bits & uvec2(~0u << 8 * within.y, ~0u >> 16 - 8 * within.y));
}

// Takes the next work pixel out of a window. False if it has none.
bool nextSpot(inout Window w, out ivec2 cell) {
    bool first = w.bits.x != 0u, found = w.bits != uvec2(0);
    int bit = first ? findLSB(w.bits.x) : 32 + findLSB(w.bits.y);
    cell = w.origin + ivec2(bit & 7, bit >> 3);
    w.bits &= w.bits - uvec2(first, !first);
    return found;
}

Spot spotIn(ivec2 grid, ivec2 cell) {
    vec3 steps, shares;
    [[unroll]] for (int c = 0; c < 3; c++) {
        steps[c] = float(glare[glareWord(grid, cell, c)]);
        shares[c] = float(glare[glareWord(grid, cell, GLARE_X + c)]);
    }
    shares = saturate(shares * (3.0 / max(steps.r + steps.g + steps.b, 1.0)));
    return Spot(steps * GLARE_UNIT, vec2(cell) - 0.5 + 2.0 * shares.xy, max(shares.z, 0.05) * WIDEST_SPOT);
}

// A spot's light per unit of area. It falls as a power of the distance, so its
// edge stays soft however far it is overexposed.
float spotProfile(Spot s, vec2 point) {
    const float reach = SPOT_REACH * SPOT_REACH;
    float width = s.width * s.width, rim = width / (width + reach);
    float near = width / (width + dot(point - s.centre, point - s.centre)), lowered = rim * rim * rim;
    return max(near * near * near - lowered, 0.0) / (PI * (0.5 * width * (1.0 - rim * rim) - reach * lowered));
}

#endif
