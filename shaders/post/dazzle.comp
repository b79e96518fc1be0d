// One invocation limits what one texel of the finest bloom level scatters at
// night. The moon is thousands of times too bright for the exposure, and its
// bloom would swallow its shape. The lamps' glare is left as it is.
#version 460
#include "post/light.glsl"

layout(local_size_x = 16, local_size_y = 8) in;

layout(binding = 0) readonly buffer MeterBlock { MeterState meter; };
layout(binding = 1, rgba32f) uniform image2D level;

// As an exposed value, where 1 is nearly white.
const float DAZZLING = 30.0;

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(texel, imageSize(level)))) return;
    vec4 light = imageLoad(level, texel);
    float excess = light.a - DAZZLING / (meter.exposure * meter.night);
    if (excess > 0.0) imageStore(level, texel, light * saturate(1.0 - excess / luminance(light.rgb)));
}
