// One invocation gives a work pixel a new reservoir of the sky and the bounce, from its paths.
#version 460
#include "reservoir/path.glsl"

layout(binding = 0) readonly buffer SurfaceBlock { WorkSurface surfaces[]; };
layout(binding = 1) writeonly buffer RowBlock { Reservoir rows[]; };
layout(binding = 2) writeonly buffer LightBlock { uvec4 lights[]; };
layout(binding = 3) writeonly buffer FreshBlock { Fresh fresh[]; };
layout(binding = 4) writeonly buffer TintBlock { uint tints[]; };
layout(binding = 5) readonly buffer PathBlock { Path paths[]; };

Reservoir sampleOf(Path path, Site site, vec3 dir) {
    if (path.object == OBJECT_SKY) return skySample(dir);
    // Not so near that rounding would turn the direction.
    float dist = max(path.distance, 2e-3 + 1e-4 * site.depth);
    return bounceSample(path.object, site.position + dir * dist, unpackNormal(path.part), path.reflected);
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
    for (int i = 0; i < rays; i++) {
        vec3 dir = pathRay(cell, site, i).dir;
        Path path = paths[pathIndex(cell, i)];
        // This share of a glow depends on who looks at it.
        unshared += unpackShared(path.glow) / float(rays);

        Reservoir found = sampleOf(path, site, dir);
        vec3 radiance = (path.object == OBJECT_SKY ? skyRadiance(dir) : unpackShared(found.emitted)) / float(rays);
        // The cosine and the Jacobian are in both the target and the density.
        float target = worth(replayAmbient(found, site, false).light);
        if (target > 0.0) offer(r, found, target, worth(radiance) / target, random(rng));
        addLight(light, lightAlong(LampRay(dir, path.distance, radiance), site, 1.0), 1.0);
    }
    rows[index] = r;
    tints[index] = packTint(light.colour);
    light.colour += unshared;
    lights[index] = packLight(light);
    fresh[index] = Fresh(packShared(light.colour, random(rng)), packShared(unshared, random(rng)));
}
