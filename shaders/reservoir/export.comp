// One invocation writes a work pixel's light before the denoiser as a colour,
// and why it has no history, or -1 if it shows no surface.
#version 460
#include "reservoir/work.glsl"

layout(binding = 0) readonly buffer SurfaceBlock { WorkSurface surfaces[]; };
layout(binding = 1) readonly buffer LinkBlock { Link links[]; };
layout(binding = 2) readonly buffer LampLightBlock { uvec4 rawLamps[]; };
layout(binding = 3) readonly buffer AmbientLightBlock { uvec4 rawAmbient[]; };
layout(binding = 4) writeonly buffer PlaneBlock { vec4 plane[]; };

void main() {
    ivec2 cell = ivec2(gl_GlobalInvocationID.xy);
    if (!inGrid(cell)) return;
    int index = gridIndex(cell);
    vec3 light = unpackLight(rawLamps[index]).colour + unpackLight(rawAmbient[index]).colour;
    plane[index] = objectOf(surfaces[index]) == OBJECT_SKY ? vec4(0, 0, 0, -1) : vec4(light, links[index].flags & LINK_REJECTION);
}
