// One invocation gives a work pixel a new reservoir of the producers: it
// resamples candidates, and sends a shadow ray to the one that it keeps.
#version 460
#include "lib/lightgrid.glsl"
#include "reservoir/replay.glsl"

layout(binding = 0) readonly buffer SurfaceBlock { WorkSurface surfaces[]; };
layout(binding = 1) writeonly buffer RowBlock { Reservoir rows[]; };
layout(binding = 2) writeonly buffer LightBlock { uvec4 lights[]; };
layout(binding = 3) writeonly buffer FreshBlock { Fresh fresh[]; };
layout(binding = 4) writeonly buffer TintBlock { uint tints[]; };
layout(binding = 5) buffer RayBlock { RayCounts rayCounts; };

// A far producer is faint below this share of the sky's light.
const float FAINT = 0.25;

// The baseline that does not follow producers loses nothing on the others.
bool mayMove(uint producer) {
    uint domain = producers[producer].domain;
    return producer < uint(manifest.roamers) || domain == DOMAIN_TUBE || domain == DOMAIN_BODY;
}

void main() {
    ivec2 cell = ivec2(gl_GlobalInvocationID.xy);
    if (!inGrid(cell)) return;
    int index = gridIndex(cell);
    Site site = siteOf(surfaces[index], view.lens);

    Rng rng = workRng(cell, STREAM_SAMPLE);
    Reservoir r = emptyReservoir();
    Light light = NO_LIGHT;
    vec3 unshared = vec3(0);
    int i = 0, rays = sampling.rays;
    if (site.object != OBJECT_SKY && manifest.count > 0) [[dont_unroll]] do {
        Pick pick = pickLamp(site.position, site.normal, sampling.candidates, evenPoint(cell, STREAM_SAMPLE, i), rng);
        LampRay ray = lampRay(pick.producer, pick.coordinate, site.position, site.normal, false);
        float target = worth(ray.light), weight = pick.weight / float(rays);
        bool far = ray.dist > REUSE_REACH;
        float chance = far ? chanceToTrace(target * pick.weight, FAINT) : 1.0;
        if (!(target * weight > 0.0) || random(rng) >= chance) continue;
        atomicAdd(rayCounts.initial, 1u);
        if (occluded(rayOrigin(site.position, site.normal), ray.dir, ray.dist, SHARP)) continue;
        addLight(light, lightAlong(ray, site, weight / chance), 1.0);
        if (far || pick.producer >= uint(manifest.cap)) {
            unshared += ray.light * (weight / chance);
            continue;
        }
        Reservoir picked = producerSample(pick);
        if (samplingHas(SAMPLING_TEXEL) && mayMove(pick.producer)) picked = frozenSample(picked, ray, site, random(rng));
        offer(r, picked, target, weight, random(rng));
    } while (++i < rays);
    rows[index] = r;
    lights[index] = packLight(light);
    uint tint = packTint(max(light.colour - unshared, 0.0));
    tints[index] = tint;
    fresh[index] = Fresh(packShared(light.colour, random(rng)), packShared(unshared, random(rng)), tint);
}
