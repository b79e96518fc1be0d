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

shared uint found, first;

LampRay aim(ivec2 cell, Site site) {
    if (site.object == OBJECT_SKY || KIND == RATE_SHADOW && manifest.count == 0) return NO_RAY;
    Rng rng = seedRng(view.seed, uvec2(cell), view.frame, gl_GlobalInvocationID.z);
    vec2 u = random2(rng);
    if (KIND == RATE_COSINE) return LampRay(cosineDirection(site.normal, u), RAY_END, vec3(1));
    Pick pick = pickLamp(site.position, site.normal, MAX_CANDIDATES, u, rng);
    if (pick.weight == 0.0) return NO_RAY;
    return lampRay(pick.producer, pick.coordinate, site.position, site.normal, false);
}

// A workgroup's rays stay together in the list, so that they are as coherent as the sampler's.
void main() {
    if (gl_LocalInvocationIndex == 0u) found = 0u;
    barrier();
    ivec2 cell = ivec2(gl_GlobalInvocationID.xy);
    Site site = siteOf(litSurfaces[gridIndex(clampToGrid(cell))], view.lens);
    LampRay ray = aim(cell, site);
    bool listed = inGrid(cell) && ray.light != vec3(0);
    uint at = listed ? atomicAdd(found, 1u) : 0u;
    barrier();
    if (gl_LocalInvocationIndex == 0u) first = atomicAdd(list.count, found);
    barrier();
    if (!listed) return;
    at += first;
    rays[at].origin = rayOrigin(site.position, site.normal);
    rays[at].direction = ray.dir;
    rays[at].end = ray.dist;
}
