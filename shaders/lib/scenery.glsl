// The sky and the air as the camera sees them, with all that rays do without:
// the discs of the sun and moon, the stars, cirrus, and the cloud round the terrain.
#ifndef LIB_SCENERY
#define LIB_SCENERY
#include "lib/surface.glsl"
#include "sky/bank.glsl"
#include "sky/cirrus.glsl"
#include "sky/cloud.glsl"
#include "sky/heavens.glsl"

// False if withScenery changes no surface within so many metres, whose elevation has at least this sine.
bool mayBeClouded(float sine, float metres) {
    return hasCloud() && (beyondTerrain() > 0.0 || (sine < CLOUD_TOP && mayReachCloud(metres)));
}

// The radiance that reaches a pixel: of the sky, or else of the surface at p, given what the air leaves of it.
vec3 withScenery(ivec2 pixel, bool isSky, vec3 p, vec3 radiance) {
    vec3 dir = normalize(rayThrough(view.lens, samplePoint(pixel))), ray = rayThrough(view.lens, vec2(pixel) + 0.5);
    float perLength = inversesqrt(dot(ray, ray)), width = pixelAngle() * perLength * sqrt(perLength);
    float lost = isSky ? 1.0 : lostInCloud(p, dir);
    vec2 bank = bankAlong(dir);
    if (lost + bank.x == 0.0) return radiance;
    vec3 sky = skyOverCloud(dir, width);
    radiance = isSky ? withCirrus(sky, heavens(dir, ray * perLength, width), dir, width) : mix(radiance, sky, lost);
    if (bank.x == 0.0) return radiance;
    // Against the sky the bank has the colour of the sea of cloud.
    const float seaSine = -0.05;
    const vec3 billowShade = vec3(0.3, 0.24, 0.14);
    if (dir.y > seaSine) sky = skyRadiance(normalize(vec3(dir.x, seaSine, dir.z)));
    return mix(radiance, sky * (1.0 + billowShade * bank.y * smoothstep(3.0 * seaSine, 0.0, dir.y)), bank.x);
}

// The same, given what leaves the pixel's surface, if it has one.
vec3 atCamera(ivec2 pixel, Surface s, vec3 radiance) {
    if (s.object != OBJECT_SKY) radiance = aerial(radiance, normalize(rayThrough(view.lens, samplePoint(pixel))), length(s.position));
    // A body may float anywhere, even off the terrain.
    return isBody(s.object) ? radiance : withScenery(pixel, s.object == OBJECT_SKY, s.position, radiance);
}

#endif
