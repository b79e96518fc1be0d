// One invocation draws the first four numbers of one pixel, for tests.
#version 460
#include "lib/prelude.glsl"
#include "lib/random.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

layout(binding = 0) writeonly buffer Draws { vec4 draws[]; };

layout(push_constant) uniform Push {
    uint seed;
    uint frame;
    uint stream;
};

void main() {
    uvec2 pixel = gl_GlobalInvocationID.xy;
    Rng rng = seedRng(seed, pixel, frame, stream);
    vec2 first = random2(rng);
    draws[pixel.y * gl_NumWorkGroups.x * gl_WorkGroupSize.x + pixel.x] = vec4(first, random2(rng));
}
