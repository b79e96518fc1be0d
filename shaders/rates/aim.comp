// One invocation lists a ray from a work pixel's surface, as the sampler would aim it.
#version 460
#include "layout/probe.glsl"
#include "layout/rates.glsl"
#include "lib/lightgrid.glsl"
#include "lib/lighting.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(constant_id = 0) const uint KIND = 0u;
layout(binding = 0) buffer RayBlock {
    RateList list;
    ProbeRay rays[];
};

void main() {
    ivec2 cell = ivec2(gl_GlobalInvocationID.xy);
    if (!inGrid(cell)) return;
    Site site = siteOf(litSurfaces[gridIndex(cell)], view.lens);
    if (site.object == OBJECT_SKY) return;
    Rng rng = seedRng(view.seed, uvec2(cell), view.frame, gl_GlobalInvocationID.z);
    vec2 u = random2(rng);
    LampRay ray = LampRay(cosineDirection(site.normal, u), RAY_END, vec3(1));
    if (KIND == RATE_SHADOW) {
        if (manifest.count == 0) return;
        Pick pick = pickLamp(site.position, site.normal, MAX_CANDIDATES, u, rng);
        if (pick.weight == 0.0) return;
        ray = lampRay(pick.producer, pick.coordinate, site.position, site.normal, false);
    }
    if (ray.light == vec3(0)) return;
    uint at = atomicAdd(list.count, 1u);
    rays[at].origin = rayOrigin(site.position, site.normal);
    rays[at].direction = ray.dir;
    rays[at].end = ray.dist;
}
