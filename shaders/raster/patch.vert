// One invocation places one vertex of one patch. The instance is the patch's
// place in the draw lists.
#version 460
#include "lib/patch.glsl"

layout(push_constant) uniform Push { int viewIndex; };
layout(binding = 0) readonly buffer ItemBlock { uint items[]; };

// From a triangle's first vertex. gl_PrimitiveID would need the geometry feature.
layout(location = 0) flat out uint word;

void main() {
    Patch p = unpackPatch(items[gl_InstanceIndex]);
    uint index = uint(gl_VertexIndex);
    gl_Position = toClip(viewIndex, patchVertex(p, indexCorner(index)));
    word = uint(gl_InstanceIndex) << TRIANGLE_BITS | indexTriangle(p, index);
}
