// One invocation adds one texel of a bloom level to the blur of all coarser ones.
#version 460
#include "post/light.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

layout(binding = 0) uniform sampler2D own;
layout(binding = 1) uniform sampler2D coarser;
layout(binding = 2, rgba32f) writeonly uniform image2D sum;

layout(push_constant) uniform Push { BloomMix weights; };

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

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    ivec2 size = imageSize(sum);
    if (any(greaterThanEqual(texel, size))) return;

    vec3 blur = smoothSample(coarser, (vec2(texel) + 0.5) / vec2(size));
    imageStore(sum, texel, vec4(weights.own * sanitize(texelFetch(own, texel, 0).rgb) + weights.coarser * blur, 0.0));
}
