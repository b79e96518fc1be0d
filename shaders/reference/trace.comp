// One invocation follows paths from the surface that a pixel shows, and folds
// them into the pixel's mean. It reuses nothing, and knows no light grid.
#version 460
#include "layout/reference.glsl"
#include "lib/lamps.glsl"
#include "lib/random.glsl"
#include "lib/scenery.glsl"
#include "lib/visibility.glsl"
#include "trace/trace.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(push_constant) uniform PathBlock { Paths paths; };
layout(binding = 0, rgba32f) uniform image2D mean;

// Each sample has a stream of its own, from here on.
const uint FIRST_STREAM = 0x10000u;

// The most lamps that one vertex of a path weighs.
const uint LAMPS_WEIGHED = 64u;

// One of every so many lamps, from a random start, by its unshadowed light.
LampRay towardsLamp(Surface s, inout Rng rng) {
    uint count = uint(lampSet.count), stride = max((count + LAMPS_WEIGHED - 1u) / LAMPS_WEIGHED, 1u), chosen = 0u;
    float total = 0.0, chosenGuess = 0.0;
    for (uint i = randomBits(rng) % stride; i < count; i += stride) {
        float guess = lampGuess(lamps[i], s.position, s.normal);
        total += guess;
        if (random(rng) * total < guess) {
            chosen = i;
            chosenGuess = guess;
        }
    }
    if (chosenGuess == 0.0) return LampRay(s.normal, 0.0, vec3(0));
    LampRay ray = lampRay(chosen, random2(rng), s.position, s.normal);
    ray.light *= float(stride) * total / chosenGuess;
    return ray;
}

LampRay towardsSun(Surface s, inout Rng rng) {
    vec3 dir = coneDirection(sunDirection(), 0.5 * SUN_RADIUS * SUN_RADIUS, random2(rng));
    return LampRay(dir, RAY_END, sunIlluminance(s.position.y) * (max(dot(s.normal, dir), 0.0) / PI));
}

// The radiance that a surface reflects, along one path.
vec3 reflected(Surface s, inout Rng rng) {
    vec3 sum = vec3(0), throughput = vec3(1);
    [[dont_unroll]] for (int bounce = 0; bounce <= paths.bounces; bounce++) {
        vec3 origin = rayOrigin(s.position, s.normal);
        throughput *= s.albedo;
        [[dont_unroll]] for (int source = 0; source < 2; source++) {
            LampRay ray = source == 0 ? towardsLamp(s, rng) : towardsSun(s, rng);
            if (ray.light != vec3(0) && !occluded(origin, ray.dir, ray.dist, SHARP)) sum += throughput * ray.light;
        }
        vec3 dir = cosineDirection(s.normal, random2(rng));
        s = traceSurface(origin, dir, SHARP);
        if (s.object == OBJECT_SKY) return sum + throughput * skyRadiance(dir);
        sum += throughput * s.emission;
    }
    return sum;
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!inPicture(pixel)) return;
    Surface s = visibleSurface(pixel);
    vec3 radiance = vec3(0);
    if (s.object != OBJECT_SKY) {
        vec3 sum = vec3(0);
        for (int i = 0; i < paths.count; i++) {
            Rng rng = seedRng(view.seed, uvec2(pixel), view.frame, FIRST_STREAM + uint(paths.first + i));
            sum += reflected(s, rng);
        }
        radiance = s.emission + sum / float(paths.count);
    }
    radiance = atCamera(pixel, s, radiance);
    if (paths.first > 0) radiance = mix(imageLoad(mean, pixel).rgb, radiance, float(paths.count) / float(paths.first + paths.count));
    imageStore(mean, pixel, vec4(radiance, 1.0));
}
