// One invocation follows paths from the surface that a pixel shows, and folds
// them into the pixel's mean. It reuses nothing.
#version 460
#include "layout/reference.glsl"
#include "lib/finish.glsl"
#include "lib/lightgrid.glsl"
#include "lib/lighting.glsl"
#include "lib/scenery.glsl"
#include "lib/visibility.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(push_constant) uniform PathBlock { Paths paths; };
layout(binding = 0, rgba32f) uniform image2D mean;

// Each sample has a stream of its own, from here on.
const uint FIRST_STREAM = 0x10000u;

// Up to this many producers are all weighed, and the light grid has no part in the result.
const int FEW_PRODUCERS = 64;

// The steps of the R4 sequence (Roberts), as 32-bit fractions.
const uvec4 R4_STEP = uvec4(3679390609u, 3152041523u, 2700274805u, 2313257647u);

// One of all the producers, by its guessed light.
Pick pickAmongAll(Surface s, inout Rng rng) {
    uint chosen = 0u;
    float total = 0.0, chosenGuess = 0.0;
    for (uint i = 0u; i < uint(manifest.count); i++) {
        float guess = lampGuess(i, s.position, s.normal);
        total += guess;
        if (random(rng) * total < guess) {
            chosen = i;
            chosenGuess = guess;
        }
    }
    return drawPoint(chosen, chosenGuess > 0.0 ? total / chosenGuess : 0.0, s.position, rng);
}

LampRay towardsLamp(Surface s, vec2 u, inout Rng rng) {
    Pick pick;
    if (manifest.count <= FEW_PRODUCERS) pick = pickAmongAll(s, rng);
    else pick = pickLamp(s.position, s.normal, MAX_CANDIDATES, u, rng);
    if (pick.weight == 0.0) return NO_RAY;
    LampRay ray = lampRay(pick.producer, pick.coordinate, s.position, s.normal, false);
    ray.light *= pick.weight;
    return ray;
}

// The radiance that a surface reflects, along one path. The finish is that of
// its first vertex, whose random numbers are u.
vec3 reflected(Surface s, Finish finish, vec4 u, inout Rng rng) {
    vec3 sum = vec3(0), throughput = vec3(1);
    [[dont_unroll]] for (int bounce = 0; bounce <= paths.bounces; bounce++) {
        vec3 origin = rayOrigin(s.position, s.normal), diffuse = s.albedo * finish.gain;
        LampRay lamp = towardsLamp(s, u.xy, rng);
        LampRay sun = LampRay(coneDirection(sunDirection(), 0.5 * SUN_RADIUS * SUN_RADIUS, random2(rng)), RAY_END, vec3(0));
        if (dot(finish.soakedNormal, sunDirection()) > 0.0) sun.light = sunIlluminance(s.position.y) * finish.sun;
        lamp.light *= diffuse;
        [[dont_unroll]] for (int source = 0; source < 2; source++) {
            LampRay ray = source == 0 ? lamp : sun;
            vec3 from = source == 0 ? origin : rayOrigin(finish.soakedPosition, finish.soakedNormal);
            if (ray.light != vec3(0) && !occluded(from, ray.dir, ray.dist, SHARP)) sum += throughput * ray.light;
        }
        throughput *= diffuse;
        vec3 dir = cosineDirection(s.normal, u.zw);
        Ray onward = sightRay(origin, dir);
        Hit hit = trace(onward, SHARP);
        s = foundSurface(onward, hit);
        if (s.object == OBJECT_SKY) return sum + throughput * skyRadiance(dir);
        sum += throughput * s.emission;
        finish = Finish(vec3(1), s.albedo * (max(dot(s.normal, sunDirection()), 0.0) / PI), s.position, s.normal);
        u.xy = random2(rng);
        u.zw = random2(rng);
    }
    return sum;
}

vec3 meanOfPaths(ivec2 pixel, Surface s, Finish finish) {
    Rng rng = seedRng(view.seed, uvec2(pixel), view.frame, FIRST_STREAM - 1u);
    uvec4 start;
    for (int i = 0; i < 4; i++) start[i] = randomBits(rng);
    vec3 sum = vec3(0);
    for (int i = paths.first; i < paths.first + paths.count; i++) {
        uvec4 point = start + R4_STEP * uint(i);
        rng = seedRng(view.seed, uvec2(pixel), view.frame, FIRST_STREAM + uint(i));
        sum += reflected(s, finish, vec4(unitFloat(point.x), unitFloat(point.y), unitFloat(point.z), unitFloat(point.w)), rng);
    }
    return sum / float(paths.count);
}

// A work pixel's site as a white surface.
Surface whiteSurface(ivec2 cell) {
    Site site = siteOf(litSurfaces[gridIndex(cell)], view.lens);
    Surface s = noSurface();
    s.position = site.position;
    s.normal = site.normal;
    s.object = site.object;
    s.albedo = vec3(1);
    return s;
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    bool onGrid = paths.onGrid != 0u;
    if (onGrid ? !inGrid(pixel) : !inPicture(pixel)) return;
    Surface s = onGrid ? whiteSurface(pixel) : visibleSurface(pixel);
    vec3 radiance = vec3(0);
    if (s.object != OBJECT_SKY) {
        Finish finish = finishOf(s, -normalize(s.position), sunDirection());
        if (onGrid) finish.sun = vec3(0);
        radiance = s.emission + meanOfPaths(pixel, s, finish);
    }
    if (!onGrid) radiance = atCamera(pixel, s, radiance);
    if (paths.first > 0) radiance = mix(imageLoad(mean, pixel).rgb, radiance, float(paths.count) / float(paths.first + paths.count));
    imageStore(mean, pixel, vec4(radiance, 1.0));
}
