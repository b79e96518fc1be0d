// One invocation does as in camera.comp, while the compute rasterizer draws too.
#version 460
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
#extension GL_EXT_shader_atomic_int64 : require
#include "bodies/camera.glsl"

layout(binding = 0) buffer VisibilityBlock { uint64_t visibility[]; };

void main() {
    ivec2 pixel;
    if (!listedPixel(pixel)) return;
    uvec2 met = tracePixel(pixel, ENDLESS);
    if (met.y != 0u) atomicMax(visibility[pixel.y * view.size.x + pixel.x], packUint2x32(met));
}
