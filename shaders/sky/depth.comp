// One invocation finds the optical depth from one altitude to space along one
// elevation above the horizon. sunlight.glsl reads the table.
#version 460
#include "sky/air.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

layout(binding = 1, rgba32f) writeonly uniform image2D depths;

const int STEPS = 48;

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    ivec2 size = imageSize(depths);
    if (any(greaterThanEqual(texel, size))) return;

    vec2 root = vec2(texel) / vec2(size - 1);
    float altitude = root.y * root.y * SKY_TOP;
    AirRay ray = airRay(altitude, mix(horizonSine(altitude), 1.0, root.x * root.x), false);

    vec4 depth = vec4(0.0);
    float from = 0.0;
    for (int i = 1; i <= STEPS; i++) {
        float to = stepStart(ray, i, STEPS);
        depth += mediumAt(altitudeAlong(ray, 0.5 * (from + to))).extinction * (to - from);
        from = to;
    }
    imageStore(depths, texel, depth);
}
