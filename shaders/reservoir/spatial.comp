// One invocation keeps a work pixel's reservoir for the next frame, and merges
// neighbours' into it first if the budget gives the pixel this turn.
#version 460
#include "reservoir/merge.glsl"

layout(binding = 0) readonly buffer SurfaceBlock { WorkSurface candidates[]; };
layout(binding = 1) readonly buffer RowBlock { Reservoir rows[]; };
layout(binding = 2) writeonly buffer KeptBlock { Reservoir kept[]; };
layout(binding = 3) writeonly buffer LightBlock { uvec4 lights[]; };
layout(binding = 4) readonly buffer LinkBlock { Link links[]; };
layout(binding = 5) readonly buffer FreshBlock { Fresh fresh[]; };
layout(binding = 6) readonly buffer TintBlock { uint tints[]; };
layout(binding = 7) writeonly buffer KeptTintBlock { uint keptTints[]; };

#include "reservoir/neighbour.glsl"

// The widest spacing of the 3×3 neighbourhood, in work pixels.
const float WIDEST = 8.0;

// A merge that does not trace the whole scene blurs, so it looks less far and serves
// only young pixels. It costs so little that they take several times the taps.
const float UNTRACED_WIDEST = 3.0;
const uint UNTRACED_AGE = 3u;
const int UNTRACED_TAPS = 3;

void main() {
    ivec2 cell = ivec2(gl_GlobalInvocationID.xy);
    if (!inGrid(cell)) return;
    int index = gridIndex(cell);
    Reservoir r = rows[index];
    uint tint = tints[index];
    Site here = siteOf(candidates[index], view.lens);

    if ((links[index].flags & LINK_SPATIAL) != 0u) {
        Rng rng = workRng(cell, STREAM_SPATIAL + uint(sampling.channel));
        int taps = sampling.channel == CHANNEL_LAMPS && manifest.count == 0 ? 0 : sampling.taps;
        if (MOVERS_ONLY) taps *= ageOf(candidates[index]) < UNTRACED_AGE ? UNTRACED_TAPS : 0;
        [[dont_unroll]] for (int i = 0; i < taps; i++) {
            int neighbour = findNeighbour(cell, MOVERS_ONLY ? UNTRACED_WIDEST : WIDEST, here, view.lens, rng);
            if (neighbour < 0) continue;
            // It makes up the confidence that this pixel lacks. More would only make the two alike.
            Reservoir other = rows[neighbour];
            setConfidence(other, min(confidenceOf(other), max(sampling.confidence - confidenceOf(r), NEIGHBOUR_CONFIDENCE)));
            float brought;
            Light light = merge(r, here, other, siteOf(candidates[neighbour], view.lens), false, random(rng), brought);
            tint = mixTints(tint, tints[neighbour], brought);
            lights[index] = packMerged(light, fresh[index]);
        }
    }
    kept[index] = r;
    keptTints[index] = tint;
}
