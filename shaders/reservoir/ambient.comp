// One invocation gives a work pixel a new reservoir of the sky and the bounce,
// from a cosine ray. A second ray lights the point that the first one hits.
#version 460
#include "lib/lightgrid.glsl"
#include "reservoir/replay.glsl"

layout(binding = 0) readonly buffer SurfaceBlock { WorkSurface surfaces[]; };
layout(binding = 1) writeonly buffer RowBlock { Reservoir rows[]; };
layout(binding = 2) writeonly buffer LightBlock { uvec4 lights[]; };
layout(binding = 3) writeonly buffer FreshBlock { Fresh fresh[]; };

const int BOUNCE_CANDIDATES = 4;

// The second ray goes to the sky at least this often: the sun and the lamp may
// be hidden, and only that ray finds a glow close by.
const float LEAST_SKY_CHANCE = 0.2;

// A bounce is faint below this share of the sky's light.
const float FAINT = 0.6;

struct Ray {
    vec3 origin, dir;
    float dist;
    vec3 weight;  // of the radiance that it finds
    bool shadow;  // then it finds 1 if nothing is in the way
};

// The ray that lights a bounce: to the sun, a producer or the sky, with chances
// that follow their unshadowed light. A faint bounce may get none, of weight 0.
Ray bounceRay(Surface s, inout Rng rng) {
    vec3 origin = rayOrigin(s.position, s.normal);
    vec3 skyward = cosineDirection(s.normal, random2(rng));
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
    float total = max(both + worth(skyRadiance(skyward)), both / (1.0 - LEAST_SKY_CHANCE));
    vec2 chance = direct / max(total, 1e-30);
    float traced = chanceToTrace(worth(s.albedo) * total, FAINT);
    s.albedo *= random(rng) < traced ? 1.0 / traced : 0.0;
    float u = random(rng);
    if (u < chance.x) return Ray(origin, sunDirection(), RAY_END, s.albedo * sun / chance.x, true);
    if (u < chance.x + chance.y) return Ray(origin, lamp.dir, lamp.dist, s.albedo * lamp.light / chance.y, true);
    return Ray(origin, skyward, RAY_END, s.albedo / (1.0 - chance.x - chance.y), false);
}

// Where a cosine ray ends, and what comes back along it.
struct Path {
    uint object;
    vec3 normal;
    float dist;
    vec3 glow, reflected;
};

Path follow(Site site, vec3 dir, inout Rng rng) {
    Ray ray = Ray(rayOrigin(site.position, site.normal), dir, RAY_END, vec3(1), false);
    Path path;
    [[dont_unroll]] for (int bounce = 0; bounce <= sampling.bounces; bounce++) {
        Find find = findSurface(ray.origin, ray.dir, ray.dist, DIFFUSE, ray.shadow);
        Surface s = find.surface;
        if (bounce > 0) {
            path.reflected = ray.weight * (s.object != OBJECT_SKY ? s.emission : ray.shadow ? vec3(1) : skyRadiance(ray.dir));
            break;
        }
        path = Path(s.object, s.normal, find.dist, s.emission, vec3(0));
        if (s.object == OBJECT_SKY || sampling.bounces == 0) break;
        ray = bounceRay(s, rng);
        if (ray.weight == vec3(0)) break;
    }
    return path;
}

Reservoir sampleOf(Path path, Site site, vec3 dir, float u) {
    if (path.object == OBJECT_SKY) return skySample(dir);
    // Not so near that rounding would turn the direction.
    float dist = max(path.dist, 2e-3 + 1e-4 * site.depth);
    return bounceSample(path.object, site.position + dir * dist, faceforward(path.normal, dir, path.normal), path.reflected, u);
}

void main() {
    ivec2 cell = ivec2(gl_GlobalInvocationID.xy);
    if (!inGrid(cell)) return;
    int index = gridIndex(cell);
    Site site = siteOf(surfaces[index], view.lens);

    Rng rng = workRng(cell, STREAM_AMBIENT);
    Reservoir r = emptyReservoir();
    Light light = NO_LIGHT;
    vec3 unshared = vec3(0);
    int rays = site.object != OBJECT_SKY ? sampling.rays : 0;
    [[dont_unroll]] for (int i = 0; i < rays; i++) {
        vec3 dir = cosineDirection(site.normal, evenPoint(cell, STREAM_AMBIENT, i));
        Path path = follow(site, dir, rng);
        // This share of a glow depends on who looks at it.
        unshared += path.glow / float(rays);

        Reservoir found = sampleOf(path, site, dir, random(rng));
        vec3 radiance = (path.object == OBJECT_SKY ? skyRadiance(dir) : unpackShared(found.emitted)) / float(rays);
        // The cosine and the Jacobian are in both the target and the density.
        float target = worth(replayAmbient(found, site, false).light);
        if (target > 0.0) offer(r, found, target, worth(radiance) / target, random(rng));
        addLight(light, lightAlong(LampRay(dir, path.dist, radiance), site, 1.0), 1.0);
    }
    light.colour += unshared;
    rows[index] = r;
    lights[index] = packLight(light);
    fresh[index] = Fresh(brightness(light.colour), packLight(light).y, packShared(unshared, random(rng)));
}
