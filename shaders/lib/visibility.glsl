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

vec3 seenPosition(ivec2 pixel, uvec2 seen) {
    return unproject(view.lens, samplePoint(pixel), seenDepth(seen));
}

uint seenFace(uvec2 seen) {
    return seen.x & ((1u << FACE_BITS) - 1u);
}

// Of a pixel that shows a body or a prop.
Surface objectSurface(uvec2 seen, vec3 p) {
    uint object = seenObject(seen);
    if (!isProp(object)) return bodySurface(int(object - OBJECT_BODIES), seenFace(seen), p);
    return propSurface(int(object - OBJECT_PROPS), firstTriangle(seenCluster(seen)) + (seen.x & (CLUSTER_TRIANGLES - 1u)), p, p);
}

Surface visibleSurface(ivec2 pixel) {
    uvec2 seen = visibilityAt(pixel);
    if (showsSky(seen)) return noSurface();
    vec3 p = seenPosition(pixel, seen);
    return (seen.x & (BODY_BIT | PROP_BIT)) == 0u ? seenSnowSurface(p) : objectSurface(seen, p);
}

// From a pixel to where its surface, or its part of the sky, was on the previous
// frame. What was behind the camera then lands outside the picture.
vec2 seenMotion(ivec2 pixel, uvec2 seen) {
    vec2 point = samplePoint(pixel);
    vec3 p = rayThrough(view.lens, point);
    if (!showsSky(seen)) {
        uint object = seenObject(seen);
        p = seenPosition(pixel, seen);
        if (isBody(object)) p = facePointBefore(int(object - OBJECT_BODIES), seenFace(seen), p);
        if (isProp(object)) p = propPointBefore(int(object - OBJECT_PROPS), p);
        p += view.eyeShift;
        p.y -= curvatureDrop(p.xz);
    }
    vec3 before = projectDirection(view.before, p);
    return before.z > 0.0 ? before.xy - point : vec2(view.size);
}

#endif
