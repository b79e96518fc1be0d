// Materials: what a point on the snow, a body or a prop looks like. The real-time
// passes and the reference share them. Every surface is Lambertian, but for
// the finish of snow and the gloss of imported materials.
#ifndef LIB_SURFACE
#define LIB_SURFACE
#include "lib/bodies.glsl"
#include "lib/crags.glsl"
#include "lib/material.glsl"
#include "lib/snow.glsl"

struct Surface {
    vec3 position;
    vec3 normal;
    vec3 albedo;
    vec3 emission; // cd/m²
    float snow;    // depth of the snow, in metres; 0 on anything else
    uint object;   // OBJECT_SKY when there is no surface
    float snowShare; // how much of it takes the finish of snow, in lib/finish.glsl
    float exposure;  // to the wind, as in SnowTexel, and on up to 2 where it is trodden
    vec2 gloss;      // the roughness of an imported material, and its share of metal; 0 for any other
};

const vec3 CLAY_ALBEDO = vec3(0.8);
const vec3 SNOW_ALBEDO = vec3(0.90, 0.92, 0.94);
const vec3 DARK_ROCK = vec3(0.055, 0.053, 0.055);
const vec3 PALE_ROCK = vec3(0.200, 0.180, 0.160);
const vec3 SOIL = vec3(0.075, 0.058, 0.042);
const vec3 DEAD_GRASS = vec3(0.190, 0.155, 0.085);

float steepness(vec3 normal) {
    return 1.0 - smoothstep(0.68, 0.86, normal.y); // from 31° to 47°
}

// The depth of the snow over what it takes to bury the ground. Steep ground is
// rough, and takes more. The wall of a track is steep snow, not steep ground.
float burial(float depth, vec3 normal, float exposure) {
    const float smoothGround = 0.015, roughGround = 0.2; // metres
    return depth / mix(smoothGround, roughGround, steepness(normal) * (1.0 - smoothstep(1.0, 1.05, exposure)));
}

// The burial at which snow hides half the ground, and that at which it hides all.
const float HALF_BURIED = 0.66, ALL_BURIED = 2.5;

vec3 groundAlbedo(float snowShare, float pallor) {
    return mix(mix(DARK_ROCK, PALE_ROCK, saturate(0.35 + pallor)), SNOW_ALBEDO, snowShare);
}

// The ground as a bounce sees it: rock and snow are mixed in their mean shares.
Surface snowSurface(vec3 p) {
    SnowTexel t = snowAt(p.xz);
    vec3 normal = normalize(vec3(-t.slope.x, 1.0, -t.slope.y));
    if (view.clay != 0u) return Surface(p, normal, CLAY_ALBEDO, vec3(0), t.depth, OBJECT_SNOW, 0.0, 0.0, vec2(0));
    float exposure = mix(t.exposure, 1.0 + t.trodden, saturate(25.0 * t.trodden));
    float share = smoothstep(0.0, 2.0 * HALF_BURIED, burial(t.depth, normal, exposure));
    return Surface(p, normal, groundAlbedo(share, 0.0), vec3(0), t.depth, OBJECT_SNOW, share, exposure, vec2(0));
}

// Adds crags to the ground wherever the snow is thin.
Surface withCrags(Surface s) {
    float buried = burial(s.snow, s.normal, s.exposure);
    if (buried > ALL_BURIED) return s;
    Crags crags = cragsAt(s.position);
    vec3 tilt = crags.gradient - s.normal * dot(crags.gradient, s.normal);
    vec3 rock = normalize(s.normal - mix(0.12, 0.5, steepness(s.normal)) * tilt);

    // Snow lodges on ledges and in gullies, and falls off cliffs.
    float ledge = s.normal.y * dot(crags.fineGradient, s.normal) - crags.fineGradient.y;
    float lodged = 0.1 + 0.75 * ledge - 0.5 * crags.height + 1.2 * min(s.normal.y - 0.5, 0.0);
    lodged *= mix(0.4, 1.0, steepness(s.normal)) * (1.0 - smoothstep(1.0, ALL_BURIED, buried));
    float share = smoothstep(-0.15, 0.15, buried - HALF_BURIED + lodged) * saturate(40.0 * buried);
    // Gentle ground is soil and dead grass.
    vec3 soil = mix(SOIL, DEAD_GRASS, saturate(0.5 + 0.4 * crags.height));
    s.albedo = mix(mix(soil, SNOW_ALBEDO, share), groundAlbedo(share, 0.15 * crags.pallor + 0.1 * crags.height), steepness(s.normal));
    s.snowShare = share;
    s.normal = normalize(mix(rock, s.normal, share * mix(0.5, 1.0, buried / ALL_BURIED)));
    return s;
}

// The ground as the camera sees it.
Surface seenSnowSurface(vec3 p) {
    Surface s = snowSurface(p);
    return view.clay != 0u ? s : withCrags(s);
}

Surface bodySurface(int index, uint face, vec3 p) {
    vec3 normal, albedo, emission;
    bodyLook(index, face, p, normal, albedo, emission);
    return Surface(p, normal, view.clay != 0u ? CLAY_ALBEDO : albedo, emission, 0.0, OBJECT_BODIES + uint(index), 0.0, 0.0, vec2(0));
}

// A point on a prop's triangle, as a ray along dir finds it.
Surface propSurface(int instance, uint triangle, vec3 p, vec3 dir) {
    PropLook look = propLook(instance, triangle, p, dir);
    return Surface(p, look.normal, view.clay != 0u ? CLAY_ALBEDO : look.albedo, look.emission, 0.0,
                   OBJECT_PROPS + uint(instance), view.clay != 0u ? 0.0 : look.snowShare, 0.0, view.clay != 0u ? vec2(0) : look.gloss);
}

Surface noSurface() {
    return Surface(vec3(0), vec3(0), vec3(0), vec3(0), 0.0, OBJECT_SKY, 0.0, 0.0, vec2(0));
}

bool isProp(uint object) {
    return object >= OBJECT_PROPS;
}

bool isBody(uint object) {
    return object >= OBJECT_BODIES && !isProp(object);
}

// Where a point of an object was on the previous frame, in that frame's shader space. It leaves out the swing of a limb.
vec3 positionBefore(uint object, vec3 p) {
    if (isBody(object)) p = bodyPointBefore(int(object - OBJECT_BODIES), p);
    if (isProp(object)) p = propPointBefore(int(object - OBJECT_PROPS), p);
    return p + view.eyeShift;
}

#endif
