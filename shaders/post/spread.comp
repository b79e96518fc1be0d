// One invocation adds one texel of a bloom level to the blur of all coarser ones.
#version 460
#include "post/light.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

layout(binding = 0) uniform sampler2D own;
layout(binding = 1) uniform sampler2D coarser;
layout(binding = 2, rgba16f) writeonly uniform image2D sum;

layout(push_constant) uniform Push { BloomMix weights; };

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    ivec2 size = imageSize(sum);
    if (any(greaterThanEqual(texel, size))) return;

    vec3 blur = smoothSample(coarser, (vec2(texel) + 0.5) / vec2(size));
    imageStore(sum, texel, vec4(weights.own * texelFetch(own, texel, 0).rgb + weights.coarser * blur, 0.0));
}
