// One invocation writes one pixel's id or class.
#version 460
#include "layout/labels.glsl"
#include "lib/visibility.glsl"

layout(local_size_x = 32, local_size_y = 4) in;

layout(push_constant) uniform Push { LabelParams params; };
layout(binding = 0) writeonly buffer LabelBlock { uint labels[]; };

// Darker ground shows more rock than snow.
const float ROCK_ALBEDO = 0.5;
// Half way down the wall of a carve, which packs the least.
const float TRACK_TRODDEN = 0.3;

// A pixel's id and class.
uvec2 labelsAt(ivec2 pixel) {
    uvec2 seen = visibilityAt(pixel);
    uint object = seenObject(seen);
    if (object == OBJECT_SKY) return uvec2(object, CLASS_SKY);
    if (isProp(object)) {
        int instance = int(object - OBJECT_PROPS);
        return uvec2(isPaged(instance) ? pagedProp(instance).number : params.firstProp + uint(ownerOf(instance)), propClass(instance));
    }
    if (isBody(object)) {
        uint label = bodies[object - OBJECT_BODIES].label;
        return uvec2(label >> CLASS_BITS, label & ((1u << CLASS_BITS) - 1u));
    }
    vec3 p = unproject(view.lens, samplePoint(pixel), seenDepth(seen));
    if (snowAt(p.xz).trodden > TRACK_TRODDEN) return uvec2(object, CLASS_TRACK);
    return uvec2(object, withCrags(snowSurface(p)).albedo.g < ROCK_ALBEDO ? CLASS_ROCK : CLASS_SNOW);
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (inPicture(pixel)) labels[pixel.y * view.size.x + pixel.x] = labelsAt(pixel)[params.label];
}
