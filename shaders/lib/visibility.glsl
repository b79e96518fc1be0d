// Reads the visibility buffer: per pixel, a visibility word and a reversed depth.
#ifndef LIB_VISIBILITY
#define LIB_VISIBILITY
#include "lib/surface.glsl"

layout(std430, binding = VISIBILITY_BINDING) readonly buffer VisibilityBlock { uvec2 visibility[]; };

uvec2 visibilityAt(ivec2 pixel) {
    return visibility[pixel.y * view.size.x + pixel.x];
}

bool showsSky(uvec2 seen) {
    return seen.y == 0u;
}

// Depth along the view axis, in metres, of a pixel that shows a surface.
float seenDepth(uvec2 seen) {
    return NEAR_PLANE / uintBitsToFloat(seen.y);
}

ListedCluster seenCluster(uvec2 seen) {
    return listedClusters[(seen.x & ~PROP_BIT) >> CLUSTER_BITS];
}

uint seenObject(uvec2 seen) {
    if (showsSky(seen)) return OBJECT_SKY;
    if ((seen.x & BODY_BIT) != 0u) return OBJECT_BODIES + ((seen.x & ~BODY_BIT) >> FACE_BITS);
    return (seen.x & PROP_BIT) != 0u ? OBJECT_PROPS + seenCluster(seen).instance : OBJECT_SNOW;
}

Surface visibleSurface(ivec2 pixel) {
    uvec2 seen = visibilityAt(pixel);
    uint object = seenObject(seen);
    if (object == OBJECT_SKY) return noSurface();
    vec3 p = unproject(view.lens, samplePoint(pixel), seenDepth(seen));
    if (object == OBJECT_SNOW) return seenSnowSurface(p);
    if (isProp(object)) {
        uint triangle = firstTriangle(seenCluster(seen)) + (seen.x & (CLUSTER_TRIANGLES - 1u));
        return propSurface(int(object - OBJECT_PROPS), triangle, p, p);
    }
    return bodySurface(int(object - OBJECT_BODIES), seen.x & ((1u << FACE_BITS) - 1u), p);
}

// From a pixel to where its surface, or its part of the sky, was on the previous
// frame. What was behind the camera then lands outside the picture.
vec2 motionAt(ivec2 pixel, Surface s) {
    vec2 point = samplePoint(pixel);
    vec3 before = s.object == OBJECT_SKY ? projectDirection(view.before, rayThrough(view.lens, point))
                                         : project(view.before, positionBefore(s.object, s.position));
    return before.z > 0.0 ? before.xy - point : vec2(view.size);
}

#endif
