// One invocation lights the point that a cosine ray hit, with one more ray.
#version 460
#include "lib/lightgrid.glsl"
#include "reservoir/path.glsl"
#include "reservoir/queue.glsl"

layout(binding = 0) readonly buffer SurfaceBlock { WorkSurface surfaces[]; };
layout(binding = 1) buffer PathBlock { Path paths[]; };
layout(binding = 2) buffer RayBlock { RayCounts rayCounts; };
layout(binding = 3) readonly buffer HitBlock {
    Queue hits;
    int hitPaths[];
};

const int BOUNCE_CANDIDATES = 4;

// The second ray goes to the sky at least this often: the sun and the lamp may
// be hidden, and only that ray finds a glow close by.
const float LEAST_SKY_CHANCE = 0.2;

// A bounce is faint below this share of the sky's light.
const float FAINT = 0.6;

struct Leg {
    Ray ray;
    vec3 weight; // of the radiance that it finds
    vec3 beyond; // that radiance, if nothing is in the way
};

// The ray that lights a bounce: to the sun, a producer or the sky, with chances
// that follow their unshadowed light. A faint bounce may get one of weight 0.
Leg bounceLeg(Surface s, inout Rng rng) {
    vec3 origin = rayOrigin(s.position, s.normal);
    vec3 skyward = cosineDirection(s.normal, random2(rng)), sky = skyRadiance(skyward);
    vec3 sun = sunIlluminance(s.position.y) * (max(dot(s.normal, sunDirection()), 0.0) / PI);
    LampRay lamp = NO_RAY;
    if (manifest.count > 0) {
        vec2 u = random2(rng);
        Pick pick = pickLamp(s.position, s.normal, BOUNCE_CANDIDATES, u, rng);
        lamp = lampRay(pick.producer, pick.coordinate, s.position, s.normal, false);
        lamp.light *= pick.weight;
    }

    vec2 direct = vec2(worth(sun), worth(lamp.light));
    float both = direct.x + direct.y;
    float total = max(both + worth(sky), both / (1.0 - LEAST_SKY_CHANCE));
    vec2 chance = direct / max(total, 1e-30);
    float traced = chanceToTrace(worth(s.albedo) * total, FAINT);
    s.albedo *= random(rng) < traced ? 1.0 / traced : 0.0;
    float u = random(rng);
    if (u < chance.x) return Leg(shadowRay(origin, sunDirection(), RAY_END), s.albedo / chance.x, sun);
    if (u < chance.x + chance.y) return Leg(shadowRay(origin, lamp.dir, lamp.dist), s.albedo / chance.y, lamp.light);
    return Leg(Ray(origin, skyward, RAY_END, manifest.glowReach, false), s.albedo / (1.0 - chance.x - chance.y), sky);
}

vec3 follow(Leg leg) {
    if (leg.weight == vec3(0)) return vec3(0);
    atomicAdd(rayCounts.bounce, 1u);
    Hit hit = trace(leg.ray, DIFFUSE);
    if (hit.object == OBJECT_SKY) return leg.weight * leg.beyond;
    return hit.t > leg.ray.exact || hit.object == OBJECT_SNOW ? vec3(0) : leg.weight * foundSurface(leg.ray, hit).emission;
}

void main() {
    if (ownEntry() >= hits.count) return;
    int index = hitPaths[ownEntry()], row = index / view.grid.x, number = row / view.grid.y;
    ivec2 cell = ivec2(index % view.grid.x, row % view.grid.y);
    Path path = paths[index];
    Ray ray = pathRay(cell, surfaces[gridIndex(cell)], number);
    Surface s = foundSurface(ray, Hit(path.distance, path.object, path.part));
    Rng rng = workRng(cell, STREAM_BOUNCE + uint(number));
    paths[index].part = packNormal(s.normal);
    paths[index].glow = packShared(s.emission, random(rng));
    if (sampling.bounces == 0) return;
    float u = random(rng);
    paths[index].reflected = packShared(follow(bounceLeg(s, rng)), u);
}
