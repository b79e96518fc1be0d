// Who spends spatial reuse on this frame. No sample has a say in it.
#ifndef RESERVOIR_BUDGET
#define RESERVOIR_BUDGET
#include "reservoir/work.glsl"

// Phases are spread evenly over the grid and advance by the budget. A square's
// turn comes when its phase wraps, so each frame spends the budget's share and
// no pixel waits longer than its inverse.
uint phaseOf(ivec2 cell) {
    uvec2 square = uvec2(cell >> sampling.turnShift) * R2_STEP;
    return (((square.x + square.y) >> 16) + view.frame * sampling.budget) % BUDGET_WHOLE;
}

// Pressure, a byte, moves a square up the same queue: at its highest, to the front.
uint priorityOf(ivec2 cell, uint pressure) {
    return (BUDGET_WHOLE - 1u - phaseOf(cell)) * uint(PRIORITIES / 2) / BUDGET_WHOLE + pressure * uint(PRIORITIES / 2) / 255u;
}

#endif
