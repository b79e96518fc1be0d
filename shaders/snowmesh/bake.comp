// One invocation meshes one block of the legacy path, with its morph baked in,
// if the view cone or a cascade may need it before the next rebuild. Blocks
// that touch write the same values to the vertices that they share.
#version 460
#define BAKED_ACCESS restrict
#include "snowmesh/select.glsl"

layout(local_size_x = CULL_GROUP) in;

layout(push_constant) uniform Push { BakeCone cone; };

// Tests the sphere around a box. Behind the apex it errs towards yes.
bool inCone(Box b) {
    vec3 centre = b.centre - cone.apex;
    float along = dot(centre, cone.axis), off = length(centre - cone.axis * along);
    return cone.cosine <= 0.0 || off * cone.cosine - along * cone.sine <= length(b.reach);
}

void main() {
    Patch p;
    if (!candidate(p) || !selected(p)) return;
    Box box = patchBox(p);
    bool needed = inCone(Box(curved(box).centre, curved(box).reach + cone.margin));
    for (int v = 1; v < view.views; v++) {
        // A cascade follows the camera in whole texels, so it may move one further.
        float texel = 2.0 * view.cascadeRadii[v - 1] / float(view.cascadeSize);
        needed = needed || sees(v, Box(box.centre, box.reach + cone.margin + texel));
    }
    if (!needed) return;

    int side = patchQuads(p.step) + 1;
    for (int i = 0; i < side * side; i++) {
        ivec2 corner = ivec2(i % side, i / side);
        MeshVertex v = liveVertex(p.step, finestVertex(p, corner));
        bakedMesh[bakedAddress(p, corner)] = ivec2(v.height, floatBitsToInt(v.morph));
    }
}
