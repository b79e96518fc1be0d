// One invocation adds a pixel of the picture to the mean of all frames, which is
// kept in full floats, and shows that mean in its place.
#version 460
#include "layout/shade.glsl"
#include "lib/radiance.glsl"

layout(local_size_x = 16, local_size_y = 8) in;

layout(push_constant) uniform Push { uint mode; };
layout(binding = 0, rgba32f) uniform image2D mean; // cd/m², and the weight of its samples
layout(binding = 1) buffer PictureBlock { uvec2 picture[]; };

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy), size = imageSize(mean);
    if (any(greaterThanEqual(pixel, size))) return;
    int index = pixel.y * size.x + pixel.x;
    vec4 all = mode == MEAN_START ? vec4(0) : imageLoad(mean, pixel);
    if (mode != MEAN_SHOW) {
        float weight = unpackWeight(picture[index]);
        all.a += weight;
        all.rgb += (unpackRadiance(picture[index]) - all.rgb) * (weight / all.a);
        imageStore(mean, pixel, all);
    }
    picture[index] = packRadiance(vec4(all.rgb, unpackPallor(picture[index])), 1.0);
}
