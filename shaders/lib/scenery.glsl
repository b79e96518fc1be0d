// The sky and the air as the camera sees them, with all that rays do without:
// the discs of the sun and moon, the stars, cirrus, and the cloud round the terrain.
#ifndef LIB_SCENERY
#define LIB_SCENERY
#include "lib/surface.glsl"
#include "sky/cirrus.glsl"
#include "sky/cloud.glsl"
#include "sky/heavens.glsl"

// The radiance that reaches a pixel, given what leaves its surface, if it has one.
vec3 atCamera(ivec2 pixel, Surface s, vec3 radiance) {
    vec3 dir = normalize(rayThrough(view.lens, samplePoint(pixel))), ray = rayThrough(view.lens, vec2(pixel) + 0.5);
    float width = pixelAngle() * pow(dot(ray, ray), -0.75), lost = 1.0;
    if (s.object != OBJECT_SKY) {
        // A body may float anywhere, even off the terrain.
        lost = isBody(s.object) ? 0.0 : lostInCloud(s.position, dir);
        radiance = aerial(radiance, dir, length(s.position));
        if (lost == 0.0) return radiance;
    }
    vec3 sky = skyOverCloud(dir, width);
    if (s.object != OBJECT_SKY) return mix(radiance, sky, lost);
    return withCirrus(sky, heavens(dir, normalize(ray), width), dir, width);
}

#endif
