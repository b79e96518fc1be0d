// The picture and its history, for the passes that blend one into the other.
#ifndef SHADE_HISTORY
#define SHADE_HISTORY
#include "layout/shade.glsl"
#include "lib/radiance.glsl"

layout(push_constant) uniform Push { ShadeParams params; };
layout(binding = 0) readonly buffer HistoryBlock { uvec2 history[]; };
layout(binding = 1) writeonly buffer PictureBlock { uvec2 picture[]; };
layout(binding = 2) readonly buffer ShadedBlock { uvec2 shaded[]; };

// Short enough that a restarted sequence settles within its 16 early frames.
const float MAX_FRAMES = 10.0;

struct Past {
    vec4 colour; // radiance and pallor
    float weight;
};

const Past NO_PAST = Past(vec4(0), 0.0);

// The history at a point. The filter is Catmull-Rom, so that motion does not blur, less its
// four corners. They count for little, and so do all but five taps near a pixel's centre.
Past historyAt(vec2 point) {
    const float nearCentre = 0.05; // where no other tap weighs over 0.0012
    // The taps lie at -1, 0, 1 and 2 steps from the nearest pixel, towards the point.
    vec2 nearest = floor(point), offset = point - nearest - 0.5, f = abs(offset);
    ivec2 step = mix(ivec2(1), ivec2(-1), lessThan(offset, vec2(0)));
    vec2 before = f * (f * (1.0 - 0.5 * f) - 0.5), after = f * f * (0.5 * f - 0.5), next = f * (0.5 + f * (2.0 - 1.5 * f));
    vec2 weights[4] = {before, 1.0 - before - after - next, next, after};
    ivec4 columns = clamp(int(nearest.x) + step.x * ivec4(-1, 0, 1, 2), 0, params.size.x - 1);
    ivec4 rows = clamp(int(nearest.y) + step.y * ivec4(-1, 0, 1, 2), 0, params.size.y - 1) * params.size.x;
    const ivec2 taps[12] = {{1, 1}, {0, 1}, {2, 1}, {1, 0}, {1, 2}, {3, 1}, {1, 3}, {2, 2}, {0, 2}, {2, 0}, {3, 2}, {2, 3}};
    vec4 sum = vec4(0);
#define ADD_TAP(at) sum += vec4(unpackRadiance(history[rows[at.y] + columns[at.x]]), 1.0) * (weights[at.x].x * weights[at.y].y)
    [[unroll]] for (int i = 0; i < 5; i++) ADD_TAP(taps[i]);
    [[dont_flatten]] if (max(f.x, f.y) > nearCentre) {
        [[unroll]] for (int i = 5; i < 12; i++) ADD_TAP(taps[i]);
    }
    uvec2 words = history[rows[1] + columns[1]];
    return Past(vec4(sum.rgb / sum.a, unpackPallor(words)), unpackWeight(words));
}

#endif
