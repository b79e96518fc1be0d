// The lists of the blocks of pixels that show snow, objects, sky or cloud.
#ifndef SHADE_BLOCKS
#define SHADE_BLOCKS
#include "layout/raster.glsl"
#include "layout/shade.glsl"
#include "lib/view.glsl"

#ifndef BLOCK_ACCESS
#define BLOCK_ACCESS readonly
#endif
layout(push_constant) uniform Push { BlockParams params; };
layout(binding = 0) BLOCK_ACCESS buffer BlockListBlock {
    RasterQueue lists[BLOCK_LISTS];
    uint blocks[]; // the first pixel: y << 16 | x
};

const ivec2 BLOCK = ivec2(BLOCK_WIDTH, BLOCK_HEIGHT);
const uint BLOCK_PIXELS = BLOCK_WIDTH * BLOCK_HEIGHT, GROUP_BLOCKS = SHADE_GROUP / BLOCK_PIXELS;

ivec2 withinBlock(uint n) {
    return ivec2(n % BLOCK_WIDTH, n % BLOCK_PIXELS / BLOCK_WIDTH);
}

// The pixel of an invocation that a list dispatched. False if it has none.
bool listedPixel(int list, out ivec2 pixel) {
    uint n = (gl_WorkGroupID.y * params.columns + gl_WorkGroupID.x) * GROUP_BLOCKS + gl_LocalInvocationIndex / BLOCK_PIXELS;
    uint block = blocks[list * params.room + min(n, params.room - 1u)];
    pixel = ivec2(block & 0xffffu, block >> 16) + withinBlock(gl_LocalInvocationIndex);
    return n < lists[list].count && inPicture(pixel);
}

#endif
