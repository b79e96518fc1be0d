// The picture and its history, for the passes that blend one into the other.
#ifndef SHADE_HISTORY
#define SHADE_HISTORY
#include "layout/shade.glsl"

layout(push_constant) uniform Push { ShadeParams params; };
layout(binding = 0) uniform sampler2D history; // cd/m², and the weight of the samples in it
layout(binding = 1, rgba32f) writeonly uniform image2D picture;

// A Catmull-Rom sample from five bilinear ones, so that motion does not blur.
vec4 historyAt(vec2 point) {
    vec2 centre = floor(point - 0.5) + 0.5, f = point - centre, perPixel = 1.0 / vec2(textureSize(history, 0));
    vec2 before = f * (f * (1.0 - 0.5 * f) - 0.5), after = f * f * (0.5 * f - 0.5);
    vec2 between = 1.0 - before - after, next = f * (0.5 + f * (2.0 - 1.5 * f));
    vec2 a = (centre - 1.0) * perPixel, b = (centre + next / between) * perPixel, c = (centre + 2.0) * perPixel;
    vec4 arms = vec4(before.x, after.x, before.y, after.y) * between.yyxx;
    float middle = between.x * between.y;
    vec4 sum = textureLod(history, b, 0.0) * middle +
               textureLod(history, vec2(a.x, b.y), 0.0) * arms.x + textureLod(history, vec2(c.x, b.y), 0.0) * arms.y +
               textureLod(history, vec2(b.x, a.y), 0.0) * arms.z + textureLod(history, vec2(b.x, c.y), 0.0) * arms.w;
    return sum / (middle + dot(arms, vec4(1)));
}

#endif
