// One invocation writes one pixel of one AOV.
#version 460
#include "layout/shade.glsl"
#include "lib/radiance.glsl"
#include "lib/visibility.glsl"

layout(local_size_x = 32, local_size_y = 4) in;

layout(push_constant) uniform Push { PlaneParams params; };
layout(binding = 0) readonly buffer RadianceBlock { uvec2 radiance[]; };
layout(binding = 1) writeonly buffer PlaneBlock { float plane[]; };

const uint INFINITY_BITS = 0x7f800000u;

vec3 value(ivec2 pixel) {
    if (params.plane == PLANE_RADIANCE) return unpackRadiance(radiance[pixel.y * view.size.x + pixel.x]);
    Surface s = visibleSurface(pixel);
    bool sky = s.object == OBJECT_SKY;
    if (params.plane == PLANE_DEPTH) return vec3(sky ? uintBitsToFloat(INFINITY_BITS) : seenDepth(visibilityAt(pixel)));
    if (params.plane == PLANE_MOTION) return vec3(seenMotion(pixel, visibilityAt(pixel)), 0.0);
    if (params.plane == PLANE_NORMAL) return s.normal;
    return params.plane == PLANE_ALBEDO ? s.albedo : vec3(s.snow);
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!inPicture(pixel)) return;
    vec3 v = value(pixel);
    uint first = uint(pixel.y * view.size.x + pixel.x) * params.channels;
    [[unroll]] for (uint c = 0u; c < 3u; c++) {
        if (c < params.channels) plane[first + c] = v[c];
    }
}
