// One workgroup finds the priority down to which the adaptive budget reaches.
#version 460
#include "layout/reservoir.glsl"

const int LANES = 128;

layout(local_size_x = LANES) in;
layout(push_constant) uniform SamplingBlock { Sampling sampling; };
layout(binding = 0) buffer CountBlock { WorkCounts counts; };

shared uint ranked[PRIORITIES];
shared uint refused, surfaces;

void main() {
    int lane = int(gl_LocalInvocationIndex);
    if (lane == 0) refused = surfaces = 0u;
    barrier();
    for (int i = lane; i < PRIORITIES; i += LANES) atomicAdd(surfaces, ranked[i] = counts.ranked[i]);
    barrier();

    // A rank is refused if the budget ends before the middle of it.
    const int share = PRIORITIES / LANES;
    float allowed = float(surfaces) * float(sampling.budget) / float(BUDGET_WHOLE);
    uint ahead = 0u;
    for (int i = PRIORITIES - 1; i >= lane * share; i--) {
        if (i < (lane + 1) * share && ranked[i] > 0u && float(ahead) + 0.5 * float(ranked[i]) > allowed) atomicMax(refused, uint(i + 1));
        ahead += ranked[i];
    }
    barrier();
    if (lane == 0) counts.cutoff = refused;
}
