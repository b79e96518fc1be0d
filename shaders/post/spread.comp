// One invocation sums all levels of the bloom at one texel of the finest.
#version 460
#include "post/light.glsl"

layout(local_size_x = 16, local_size_y = 8) in;

layout(binding = 0, rgba16f) writeonly uniform image2D sum;
layout(binding = 1) uniform sampler2D finest;
layout(binding = 2) uniform sampler2D level1;
layout(binding = 3) uniform sampler2D level2;
layout(binding = 4) uniform sampler2D level3;
layout(binding = 5) uniform sampler2D level4;
layout(binding = 6) uniform sampler2D level5;
layout(binding = 7) uniform sampler2D level6;

layout(push_constant) uniform Push { float weights[BLOOM_LEVELS]; };

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy), size = imageSize(sum);
    if (any(greaterThanEqual(texel, size))) return;
    vec2 uv = (vec2(texel) + 0.5) / vec2(size);
    vec3 light = weights[0] * texelFetch(finest, texel, 0).rgb + weights[1] * smoothSample(level1, uv) +
                 weights[2] * smoothSample(level2, uv) + weights[3] * smoothSample(level3, uv) +
                 weights[4] * smoothSample(level4, uv) + weights[5] * smoothSample(level5, uv) + weights[6] * smoothSample(level6, uv);
    imageStore(sum, texel, vec4(light, 0.0));
}
