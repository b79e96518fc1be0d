// One invocation copies one pixel from a buffer to an image, for tests.
#version 460

layout(local_size_x = 8, local_size_y = 8) in;

layout(binding = 0) readonly buffer Pixels { vec4 pixels[]; };
layout(binding = 1, rgba32f) writeonly uniform image2D picture;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    ivec2 size = imageSize(picture);
    if (all(lessThan(pixel, size))) imageStore(picture, pixel, pixels[pixel.y * size.x + pixel.x]);
}
