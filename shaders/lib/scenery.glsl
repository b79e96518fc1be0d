// The sky and the air as the camera sees them, with all that rays do without:
// the discs of the sun and moon, the stars, cirrus, and the cloud round the terrain.
#ifndef LIB_SCENERY
#define LIB_SCENERY
#include "lib/surface.glsl"
#include "sky/bank.glsl"
#include "sky/cirrus.glsl"
#include "sky/cloud.glsl"
#include "sky/heavens.glsl"

// False if withScenery adds no cloud within so many metres, at elevations of at least this sine.
bool mayBeClouded(float sine, float metres) {
    return hasCloud() && (beyondTerrain() > 0.0 || (sine < CLOUD_TOP && mayReachCloud(metres)));
}

// The sky through one pixel.
struct Sight {
    vec3 dir, centre; // of its sample, and of itself
    float width;      // radians
};

Sight sightThrough(ivec2 pixel) {
    vec3 ray = rayThrough(view.lens, vec2(pixel) + 0.5);
    float perLength = inversesqrt(dot(ray, ray));
    return Sight(normalize(rayThrough(view.lens, samplePoint(pixel))), ray * perLength, pixelAngle() * perLength * sqrt(perLength));
}

vec3 withHeavens(vec3 sky, Sight s) {
    return withCirrus(sky, heavens(s.dir, s.centre, s.width), s.dir, s.width);
}

// What withScenery gives for sky that is not clouded.
vec3 openSky(ivec2 pixel) {
    Sight sight = sightThrough(pixel);
    return withHeavens(skyRadiance(sight.dir), sight);
}

// The radiance that reaches a pixel: of the sky, or else of the surface at p, given what the air leaves of it.
vec3 withScenery(ivec2 pixel, bool isSky, vec3 p, vec3 radiance) {
    Sight sight = sightThrough(pixel);
    vec3 dir = sight.dir;
    float lost = isSky ? 1.0 : lostInCloud(p, dir);
    vec2 bank = bankAlong(dir);
    if (lost + bank.x == 0.0) return radiance;
    vec3 sky = skyOverCloud(dir, sight.width);
    radiance = isSky ? withHeavens(sky, sight) : mix(radiance, sky, lost);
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
