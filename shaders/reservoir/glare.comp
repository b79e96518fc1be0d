// One invocation turns a work pixel's integer sums of lamps into radiance.
#version 460
#include "layout/lamps.glsl"
#include "lib/light.glsl"

layout(local_size_x = WORK_GROUP, local_size_y = WORK_GROUP) in;
layout(binding = 0) readonly buffer SumBlock { uvec2 sums[]; };
layout(binding = 1, rgba32f) writeonly uniform image2D glare;

void main() {
    ivec2 cell = ivec2(gl_GlobalInvocationID.xy);
    if (!inGrid(cell)) return;
    vec3 radiance;
    for (int c = 0; c < 3; c++) radiance[c] = dot(vec2(sums[3 * gridIndex(cell) + c]), vec2(1.0, 4294967296.0)) * GLARE_UNIT;
    imageStore(glare, cell, vec4(radiance, 0.0));
}
