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

// The history at a point. The filter is Catmull-Rom,
// so that motion does not blur, less its four corners, which count for little.
Past historyAt(vec2 point) {
    vec2 corner = floor(point - 0.5), f = point - 0.5 - corner;
    vec2 before = f * (f * (1.0 - 0.5 * f) - 0.5), after = f * f * (0.5 * f - 0.5), next = f * (0.5 + f * (2.0 - 1.5 * f));
    vec2 weights[4] = {before, 1.0 - before - after - next, next, after};
    ivec4 columns = clamp(int(corner.x) + ivec4(-1, 0, 1, 2), 0, params.size.x - 1);
    ivec4 rows = clamp(int(corner.y) + ivec4(-1, 0, 1, 2), 0, params.size.y - 1) * params.size.x;
    vec4 sum = vec4(0);
    [[unroll]] for (int i = 0; i < 16; i++) {
        int x = i & 3, y = i >> 2;
        if (x % 3 != 0 || y % 3 != 0) sum += vec4(unpackRadiance(history[rows[y] + columns[x]]), 1.0) * (weights[x].x * weights[y].y);
    }
    ivec2 nearest = clamp(ivec2(point), ivec2(0), params.size - 1);
    uvec2 words = history[nearest.y * params.size.x + nearest.x];
    return Past(vec4(sum.rgb / sum.a, unpackPallor(words)), unpackWeight(words));
}

#endif
