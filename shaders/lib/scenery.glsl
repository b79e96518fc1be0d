// The sky and the air as the camera sees them, with all that rays do without:
// the discs of the sun and moon, the stars, cirrus, and the cloud round the terrain.
#ifndef LIB_SCENERY
#define LIB_SCENERY
#include "lib/surface.glsl"
#include "sky/bank.glsl"
#include "sky/cirrus.glsl"
#include "sky/cloud.glsl"
#include "sky/heavens.glsl"

// The radiance that reaches a pixel, given what leaves its surface, if it has one.
vec3 atCamera(ivec2 pixel, Surface s, vec3 radiance) {
    vec3 dir = normalize(rayThrough(view.lens, samplePoint(pixel))), ray = rayThrough(view.lens, vec2(pixel) + 0.5);
    float width = pixelAngle() * pow(dot(ray, ray), -0.75), lost = 1.0;
    // A body may float anywhere, even off the terrain.
    vec2 bank = isBody(s.object) ? vec2(0) : bankAlong(dir);
    if (s.object != OBJECT_SKY) {
        lost = isBody(s.object) ? 0.0 : lostInCloud(s.position, dir);
        radiance = aerial(radiance, dir, length(s.position));
        if (lost + bank.x == 0.0) return radiance;
    }
    vec3 sky = skyOverCloud(dir, width);
    radiance = s.object != OBJECT_SKY ? mix(radiance, sky, lost) : withCirrus(sky, heavens(dir, normalize(ray), width), dir, width);
    if (bank.x == 0.0) return radiance;
    // Against the sky the bank has the colour of the sea of cloud.
    const float seaSine = -0.05;
    const vec3 billowShade = vec3(0.3, 0.24, 0.14);
    if (dir.y > seaSine) sky = skyRadiance(normalize(vec3(dir.x, seaSine, dir.z)));
    return mix(radiance, sky * (1.0 + billowShade * bank.y * smoothstep(3.0 * seaSine, 0.0, dir.y)), bank.x);
}

#endif
