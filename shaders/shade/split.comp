// One invocation paints one pixel of three panels, which all show the middle
// third of the view: the cached path, the legacy path, and their difference.
#version 460

layout(local_size_x = 16, local_size_y = 16) in;

layout(binding = 0, rgba8) readonly uniform image2D cached;
layout(binding = 1, rgba8) readonly uniform image2D legacy;
layout(binding = 2, rgba8) writeonly uniform image2D target;

const float DIFFERENCE_GAIN = 8.0;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy), size = imageSize(target);
    if (any(greaterThanEqual(pixel, size))) return;
    int width = (size.x + 2) / 3, panel = pixel.x / width, column = pixel.x % width;
    ivec2 source = ivec2((size.x - width) / 2 + column, pixel.y);
    vec3 a = imageLoad(cached, source).rgb, b = imageLoad(legacy, source).rgb;
    vec3 colour = panel == 0 ? a : panel == 1 ? b : abs(a - b) * DIFFERENCE_GAIN;
    bool divider = panel > 0 && column == 0;
    imageStore(target, pixel, vec4(divider ? vec3(0) : colour, 1.0));
}
