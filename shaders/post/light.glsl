// What the post shaders share: the histogram's scale, and a smooth filter.
#ifndef POST_LIGHT_GLSL
#define POST_LIGHT_GLSL

#include "layout/post.glsl"
#include "lib/radiance.glsl"

// The histogram runs from 1.5e-5 to 8e7 cd/m². Darker light is
// not metered at all, so a black sky does not count.
const float METER_FIRST_STOP = -16.0;
const float METER_BINS_PER_STOP = 6.0;

// A cubic B-spline from four bilinear taps. Bilinear alone would draw a
// diamond around the sun.
vec3 smoothSample(sampler2D source, vec2 uv) {
    vec2 size = vec2(textureSize(source, 0));
    vec2 at = uv * size - 0.5;
    vec2 f = fract(at), g = 1.0 - f;
    vec2 w0 = g * g * g / 6.0, w3 = f * f * f / 6.0;
    vec2 w2 = 2.0 / 3.0 - g * g * (1.0 - 0.5 * g);
    vec2 upper = w2 + w3;
    vec2 low = (floor(at) + 0.5 - w0 / (1.0 - upper)) / size;
    vec2 high = (floor(at) + 1.5 + w3 / upper) / size;
    vec3 top = mix(textureLod(source, low, 0.0).rgb, textureLod(source, vec2(high.x, low.y), 0.0).rgb, upper.x);
    vec3 bottom = mix(textureLod(source, vec2(low.x, high.y), 0.0).rgb, textureLod(source, high, 0.0).rgb, upper.x);
    return mix(top, bottom, upper.y);
}

#endif
