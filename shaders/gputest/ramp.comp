// One invocation writes its pixel's coordinates to that pixel.
#version 460

layout(local_size_x = 8, local_size_y = 4) in;

layout(binding = 0, rgba8) writeonly uniform image2D ramp;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (all(lessThan(pixel, imageSize(ramp)))) imageStore(ramp, pixel, vec4(pixel * 10, 0, 255) / 255.0);
}
