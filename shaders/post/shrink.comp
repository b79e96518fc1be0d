// One invocation makes one texel of a bloom level from the next finer level, or the one before that.
#version 460
#include "lib/prelude.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

// How many finer texels the tent covers each way: twice the greatest ratio of the sizes, and one.
layout(constant_id = 0) const int TAPS = 5;

layout(binding = 0) uniform sampler2D finer;
layout(binding = 1, rgba16f) writeonly uniform image2D level;

// The integral of a tent of area 1 that spans -1 to 1.
vec2 tentIntegral(vec2 x) {
    x = clamp(x, -1.0, 1.0);
    return 0.5 + x - 0.5 * x * abs(x);
}

// A tent two texels wide, integrated over each finer texel. The tents of
// neighbouring texels add up to 1 everywhere, so a lamp keeps its light as it
// moves, also between levels whose sizes are not in the ratio 2 to 1.
void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    ivec2 size = imageSize(level);
    if (any(greaterThanEqual(texel, size))) return;

    ivec2 finerSize = textureSize(finer, 0);
    vec2 ratio = vec2(finerSize) / vec2(size);
    vec2 centre = (vec2(texel) + 0.5) * ratio;
    ivec2 first = ivec2(floor(centre - ratio));
    vec2 weights[TAPS];
    [[unroll]] for (int i = 0; i < TAPS; i++) {
        vec2 edge = vec2(first + i) - centre;
        weights[i] = tentIntegral((edge + 1.0) / ratio) - tentIntegral(edge / ratio);
    }

    vec3 sum = vec3(0.0);
    [[unroll]] for (int y = 0; y < TAPS; y++) {
        [[unroll]] for (int x = 0; x < TAPS; x++) {
            // Mirrored at the border, which hands back the light that would leave.
            ivec2 at = first + ivec2(x, y);
            at = clamp(min(max(at, -1 - at), 2 * finerSize - 1 - at), ivec2(0), finerSize - 1);
            sum += weights[x].x * weights[y].y * texelFetch(finer, at, 0).rgb;
        }
    }
    imageStore(level, texel, vec4(sum, 0.0));
}
