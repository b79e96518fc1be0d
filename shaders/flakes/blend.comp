// One invocation lays a pixel's flakes over its radiance, and empties their sums.
#version 460
#include "layout/flakes.glsl"
#include "lib/radiance.glsl"
#include "lib/view.glsl"

layout(local_size_x = 16, local_size_y = 8) in;

layout(binding = 0) uniform FlurryBlock { Flurry flurry; };
layout(binding = 1) buffer SumBlock { uvec4 sums[]; };
layout(binding = 2) readonly buffer BehindBlock { uvec2 behind[]; };
layout(binding = 3) writeonly buffer PictureBlock { uvec2 picture[]; };

layout(push_constant) uniform Push { ivec2 size; };

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, size))) return;
    vec4 colour = unpackColour(behind[pixel.y * size.x + pixel.x]);
    // The sums are as large as the visibility buffer. If pixels share one, none may empty it.
    ivec2 seen = (2 * pixel + 1) * view.size / (2 * size);
    int index = seen.y * view.size.x + seen.x;
    uvec4 sum = sums[index];
    if (sum.a != 0u) {
        float cover = float(sum.a) / FLAKE_COVER_STEPS;
        colour = colour * max(1.0 - cover, 0.0) + vec4(vec3(sum.rgb) * flurry.unit, cover) / max(cover, 1.0);
        if (size == view.size) sums[index] = uvec4(0);
    }
    picture[pixel.y * size.x + pixel.x] = packRadiance(colour, 1.0);
}
