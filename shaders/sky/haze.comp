// One invocation walks outwards in one direction from the camera, and records
// at each slice the air's mean extinction and the colour that it fades things
// to. Unlike transmittance and added light, these two hardly change with
// distance, so a coarse table serves, and it is exact at distance 0.
#version 460
#include "sky/mapping.glsl"
#include "sky/scatter.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

layout(binding = 3, rgba32f) writeonly uniform image2D haze;
layout(binding = 4, rgba32f) writeonly uniform image2D extinction;

layout(push_constant) uniform Push { SkyViewpoint at; };

const int STEPS_PER_SLICE = 2;

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    const ivec2 size = ivec2(SKY_HAZE_WIDTH, SKY_HAZE_HEIGHT);
    if (any(greaterThanEqual(texel, size))) return;

    vec2 uv = (vec2(texel) + 0.5) / vec2(size);
    AirPath path = beginPath(at.altitude, skyDirection(uv, at.horizon), uv.y < 0.5, at.sine);
    float from = 0.0;
    for (int slice = 0; slice < SKY_HAZE_SLICES; slice++) {
        for (int i = STEPS_PER_SLICE - 1; i >= 0; i--) {
            float to = skyHazeDistance(float(slice) - float(i) / float(STEPS_PER_SLICE));
            advance(path, from, to);
            from = to;
        }
        vec4 depth = vec4(toRgb(path.depth), 1.0);
        imageStore(haze, texel + ivec2(slice, at.light) * size, vec4(toRgb(path.radiance), 1.0) / opacity(depth));
        if (texel.x == 0 && at.light == SKY_SUN) imageStore(extinction, ivec2(slice, texel.y), depth / from);
    }
}
