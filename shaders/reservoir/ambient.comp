// One invocation sends a cosine ray from a work pixel, for the sky, glowing
// bodies and the bounce. A second ray lights the point that the first one hits.
#version 460
#include "reservoir/work.glsl"
#include "reservoir/grid.glsl"
#include "lib/sky.glsl"
#include "trace/trace.glsl"

layout(binding = 0) readonly buffer SurfaceBlock { WorkSurface surfaces[]; };
layout(binding = 1) writeonly buffer LightBlock { WorkLight lights[]; };

const float AMBIENT_LEAST_COSINE = 0.3;
const int BOUNCE_CANDIDATES = 4;

// The second ray goes to the sky at least this often: the sun and the lamp may
// be hidden, and only that ray finds glowing bodies.
const float LEAST_SKY_CHANCE = 0.25;

struct Ray {
    vec3 origin, dir;
    float dist;
    vec3 weight;  // of the radiance that it finds
    bool shadow;  // then it finds 1 if nothing is in the way
};

// The ray that lights a bounce: to the sun, a lamp or the sky, with chances
// that follow their unshadowed light.
Ray bounceRay(Surface s, inout Rng rng) {
    vec3 origin = rayOrigin(s.position, s.normal);
    vec3 skyward = cosineDirection(s.normal, random2(rng));
    vec3 sun = sunIlluminance(s.position.y) * (max(dot(s.normal, sunDirection()), 0.0) / PI);
    LampRay lamp = LampRay(s.normal, 0.0, vec3(0));
    if (lampSet.count > 0) {
        vec2 u = random2(rng);
        Pick pick = pickLamp(s.position, s.normal, BOUNCE_CANDIDATES, u, rng);
        lamp = lampRay(pick.lamp, random2(rng), s.position, s.normal);
        lamp.light *= pick.weight;
    }

    vec2 direct = vec2(brightness(sun), brightness(lamp.light));
    float both = direct.x + direct.y;
    vec2 chance = direct / max(max(both + brightness(skyRadiance(skyward)), both / (1.0 - LEAST_SKY_CHANCE)), 1e-30);
    float u = random(rng);
    if (u < chance.x) return Ray(origin, sunDirection(), RAY_END, s.albedo * sun / chance.x, true);
    if (u < chance.x + chance.y) return Ray(origin, lamp.dir, lamp.dist, s.albedo * lamp.light / chance.y, true);
    return Ray(origin, skyward, RAY_END, s.albedo / (1.0 - chance.x - chance.y), false);
}

vec3 gather(Ray ray, inout Rng rng) {
    vec3 sum = vec3(0);
    [[dont_unroll]] for (int bounce = 0;; bounce++) {
        BodyHit body = traceBodies(ray.origin, ray.dir, 0.0, ray.dist, ray.shadow);
        if (ray.shadow && body.index >= 0) break;
        vec3 lifted = ray.origin;
        float t = traceSnow(lifted, ray.dir, body.t, DIFFUSE);
        if (t == NO_HIT && body.index < 0) return sum + ray.weight * (ray.shadow ? vec3(1) : skyRadiance(ray.dir));
        if (t != NO_HIT && bounce == sampling.bounces) break;

        Surface s = t != NO_HIT ? snowSurface(lifted + ray.dir * t) : bodySurface(body.index, body.face, ray.origin + ray.dir * body.t);
        sum += ray.weight * s.emission;
        if (bounce == sampling.bounces) break;
        ray = bounceRay(s, rng);
    }
    return sum;
}

void main() {
    ivec2 cell = ivec2(gl_GlobalInvocationID.xy);
    if (!inGrid(cell)) return;
    int index = gridIndex(cell);
    Site site = siteOf(surfaces[index], view.lens);

    Light light = NO_LIGHT;
    if (site.object != OBJECT_SKY) {
        Rng rng = workRng(cell, STREAM_AMBIENT);
        vec3 dir = cosineDirection(site.normal, evenPoint(cell, STREAM_AMBIENT));
        vec3 colour = gather(Ray(rayOrigin(site.position, site.normal), dir, RAY_END, vec3(1), false), rng);
        light = lightFrom(colour, dir, site.normal, AMBIENT_LEAST_COSINE);
    }
    lights[index].ambient = packLight(light);
}
