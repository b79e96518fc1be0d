// One invocation exposes one texel of the finest bloom level, and adds the lamps to it.
#version 460
#include "post/light.glsl"

layout(local_size_x = 16, local_size_y = 8) in;

layout(push_constant) uniform Push { PostSizes sizes; };
layout(binding = 0) readonly buffer MeterBlock { MeterState meter; };
layout(binding = 1) readonly buffer GatheredBlock { uvec2 gathered[]; };
layout(binding = 2) readonly buffer GlareBlock { uint glare[]; };
layout(binding = 3, rgba16f) writeonly uniform image2D level;

#include "lib/glare.glsl"

// At night a surface scatters no more than this, as an exposed value. The moon is
// thousands of times too bright for the exposure, and its bloom would swallow its shape.
const float DAZZLING = 30.0;

// Each lamp is shared among the four texels around it, so its bloom glides as it moves.
vec3 lampsOn(ivec2 texel, vec2 size) {
    vec2 scale = size / vec2(sizes.grid), centre = vec2(texel) + 0.5;
    Window w = spotsAround(sizes.grid, centre / scale);
    vec3 sum = vec3(0);
    ivec2 cell;
    while (nextSpot(w, cell)) {
        Spot s = spotIn(sizes.grid, cell);
        vec2 shares = saturate(1.0 - abs(clamp(s.centre * scale, vec2(0.5), size - 0.5) - centre));
        sum += s.light * (shares.x * shares.y);
    }
    return sum * (scale.x * scale.y);
}

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy), size = imageSize(level);
    if (any(greaterThanEqual(texel, size))) return;
    vec3 light = unpackRadiance(gathered[texel.y * size.x + texel.x]) * meter.exposure;
    light *= DAZZLING / max(luminance(light) * meter.night, DAZZLING);
    const float largestHalf = 65000.0;
    imageStore(level, texel, vec4(min((light + lampsOn(texel, vec2(size))) / BLOOM_UNIT, largestHalf), 0.0));
}
