// One invocation gives a work pixel a new reservoir of the sky and the bounce,
// from its own paths or a neighbour's, and merges its previous one into it.
#version 460
#include "reservoir/history.glsl"
#include "reservoir/path.glsl"

layout(binding = 6) writeonly buffer RowBlock { Reservoir rows[]; };
layout(binding = 7) writeonly buffer TintBlock { uint tints[]; };
layout(binding = 8) writeonly buffer LightBlock { uvec4 lights[]; };
layout(binding = 9) writeonly buffer FreshBlock { Fresh fresh[]; };
layout(binding = 10) readonly buffer PathBlock { Path paths[]; };

Reservoir sampleOf(Path path, Site site, vec3 dir, vec3 sky) {
    if (path.object == OBJECT_SKY) return skySample(dir, sky);
    // Not so near that rounding would turn the direction.
    float dist = max(path.distance, 2e-3 + 1e-4 * site.depth);
    vec3 normal = unpackNormal(path.part);
    return bounceSample(path.object, site.position + dir * dist, faceforward(normal, dir, normal), path.reflected);
}

void main() {
    ivec2 cell;
    if (!dequeue(QUEUE_SURFACES, cell)) return;
    int index = gridIndex(cell);
    Site site = siteOf(surfaces[index], view.lens);
    ivec2 source = cell + sourceOf(links[index].flags);

    Rng rng = workRng(cell, STREAM_AMBIENT);
    Reservoir r = emptyReservoir();
    Light light = NO_LIGHT;
    vec3 unshared = vec3(0);
    int i = 0, rays = sampling.rays;
    do {
        // A neighbour's path is moved over whole. Reconnecting to its hit would lose those that this pixel cannot see.
        vec3 dir = cosineDirection(site.normal, pathPoint(source, surfaces[gridIndex(source)], i));
        Path path = paths[pathIndex(source, i)];
        // This share of a glow depends on who looks at it.
        unshared += unpackShared(path.glow) / float(rays);

        vec3 sky = skyRadiance(dir);
        Reservoir found = sampleOf(path, site, dir, sky);
        vec3 radiance = (path.object == OBJECT_SKY ? sky : unpackShared(found.emitted)) / float(rays);
        // The cosine and the Jacobian are in both the target and the density.
        float target = worth(replayAmbient(found, site, false).light);
        if (target > 0.0) offer(r, found, target, worth(radiance) / target, random(rng));
        addLight(light, lightAlong(LampRay(dir, path.distance, radiance), site, 1.0), 1.0);
    } while (++i < rays);
    Fresh found = Fresh(packShared(light.colour + unshared, random(rng)), packShared(unshared, random(rng)), packTint(light.colour));
    if (samplingHas(SAMPLING_REUSED) && !samplingHas(SAMPLING_RESTART)) mergeHistory(cell, site, r, found.tint, light);
    rows[index] = r;
    tints[index] = found.tint;
    lights[index] = packMerged(light, found.unshared);
    fresh[index] = found;
}
