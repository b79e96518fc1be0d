// How much coarser props must be for the draw lists to have room.
#ifndef PROPS_BIAS
#define PROPS_BIAS
#include "layout/cull.glsl"
#include "layout/view.glsl"

layout(binding = 3) uniform TotalBlock { PropTotals totals; };

uint counterOf(uint bias, uint viewIndex) {
    return bias * VIEW_COUNT + viewIndex;
}

// Where a view's list starts, if all have room.
uint listStart(uint bias, uint viewIndex) {
    uint sum = 0u;
    [[unroll]] for (uint v = 0u; v < VIEW_COUNT; v++) sum += v < viewIndex ? totals.counts[counterOf(bias, v)] : 0u;
    return sum;
}

// The least at which the lists have room. Going back to finer detail takes room to
// spare, so that a view on the brink does not flicker between the two.
uint chooseBias(PropParams params) {
    uint bias = 0u;
    while (bias + 1u < params.biases && listStart(bias, VIEW_COUNT) > (bias < totals.biasBefore ? params.room / 2u : params.room)) bias++;
    return bias;
}

#endif
