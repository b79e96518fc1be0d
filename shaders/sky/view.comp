// One invocation finds the sky's radiance in one direction from the camera.
#version 460
#include "sky/mapping.glsl"
#include "sky/scatter.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

layout(binding = 3, rgba32f) writeonly uniform image2D view;

layout(push_constant) uniform Push { SkyViewpoint at; };

const int SKY_STEPS = 40;
const int GROUND_STEPS = 16;
const float SNOW_ALBEDO = 0.8;

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    const ivec2 size = ivec2(SKY_VIEW_WIDTH, SKY_VIEW_HEIGHT);
    if (any(greaterThanEqual(texel, size))) return;

    vec2 uv = (vec2(texel) + 0.5) / vec2(size);
    bool grounded = uv.y < 0.5;
    AirPath path = beginPath(at.altitude, skyDirection(uv, at.horizon), grounded, at.sine);
    vec3 radiance = toRgb(finishPath(path, grounded ? GROUND_STEPS : SKY_STEPS, SNOW_ALBEDO));
    imageStore(view, texel + ivec2(0, at.light * size.y), vec4(radiance, 1.0));
}
