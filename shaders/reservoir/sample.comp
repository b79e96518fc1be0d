// One invocation gives a work pixel a new reservoir of the producers: it
// resamples candidates, and sends a shadow ray to the one that it keeps.
#version 460
#include "lib/lightgrid.glsl"
#include "reservoir/replay.glsl"

// In the grid's order the slow rays, in the trees, start first, which saves a GPU a tenth.
// A software device pays in full for pixels of sky, so it takes the queue that has none.
layout(constant_id = 0) const bool QUEUED = false;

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

// A sample, before its shadow ray. With a weight of 0 it is not worth one.
struct Draw {
    Pick pick;
    LampRay ray;
    float weight;
};

Draw draw(ivec2 cell, Site site, int number, inout Rng rng) {
    Pick pick = pickLamp(site.position, site.normal, sampling.candidates, evenPoint(cell, STREAM_SAMPLE, number), rng);
    LampRay ray = lampRay(pick.producer, pick.coordinate, site.position, site.normal, false);
    float light = worth(ray.light) * pick.weight, chance = ray.dist > REUSE_REACH ? chanceToTrace(light, FAINT) : 1.0;
    return Draw(pick, ray, light > 0.0 && random(rng) < chance ? pick.weight / (chance * float(sampling.rays)) : 0.0);
}

bool isHidden(Draw d, Site site) {
    atomicAdd(rayCounts.initial, 1u);
    return occluded(rayOrigin(site.position, site.normal), d.ray.dir, d.ray.dist, SHARP);
}

// What a pixel's samples add up to.
struct Sum {
    Reservoir r;
    Light light;
    vec3 unshared;
};

void add(inout Sum sum, Draw d, Site site, inout Rng rng) {
    addLight(sum.light, lightAlong(d.ray, site, d.weight), 1.0);
    if (d.ray.dist > REUSE_REACH || d.pick.producer >= uint(manifest.cap)) {
        sum.unshared += d.ray.light * d.weight;
        return;
    }
    Reservoir picked = producerSample(d.pick);
    if (samplingHas(SAMPLING_TEXEL) && mayMove(d.pick.producer)) picked = frozenSample(picked, d.ray, site, random(rng));
    offer(sum.r, picked, worth(d.ray.light), d.weight, random(rng));
}

void main() {
    ivec2 cell = ivec2(gl_GlobalInvocationID.xy);
    if (QUEUED ? !dequeue(QUEUE_SURFACES, cell) : !inGrid(cell)) return;
    int index = gridIndex(cell), number = 0;
    Site site = siteOf(surfaces[index], view.lens);
    if (site.object == OBJECT_SKY) return;
    Rng rng = workRng(cell, STREAM_SAMPLE);
    Sum sum = Sum(emptyReservoir(), NO_LIGHT, vec3(0));
    if (manifest.count > 0) [[dont_unroll]] do {
        Draw d = draw(cell, site, number, rng);
        if (d.weight == 0.0 || isHidden(d, site)) continue;
        add(sum, d, site, rng);
    } while (++number < sampling.rays);

    uint tint = packTint(max(sum.light.colour - sum.unshared, 0.0));
    rows[index] = sum.r;
    lights[index] = packLight(sum.light);
    tints[index] = tint;
    fresh[index] = Fresh(packShared(sum.light.colour, random(rng)), packShared(sum.unshared, random(rng)), tint);
}
