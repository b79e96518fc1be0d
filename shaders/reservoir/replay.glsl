// Replays a reservoir's sample at any surface. Only this file knows the domains.
#ifndef RESERVOIR_REPLAY
#define RESERVOIR_REPLAY
#include "lib/lamps.glsl"
#include "lib/light.glsl"

// Lamps lower than this over a surface's horizon shade its relief as if at it.
const float LAMP_LEAST_COSINE = 0.1;

// A reservoir that found no light. Its candidates still count.
Reservoir emptyReservoir(float confidence) {
    return Reservoir(vec3(0), 0u, DOMAIN_NONE, 0.0, 0.0, confidence);
}

Reservoir lampSample(uint lamp, vec2 u, float weight) {
    bool sphere = lamps[lamp].radius > 0.0;
    return Reservoir(vec3(sphere ? u : vec2(0), 0.0), lamp, sphere ? DOMAIN_SPHERE : DOMAIN_POINT, weight, 0.0, 1.0);
}

// Coordinates mean the same at every surface, so this shift's Jacobian is 1.
LampRay replay(Reservoir r, Site site) {
    if (r.domain == DOMAIN_NONE) return LampRay(site.normal, 0.0, vec3(0));
    return lampRay(r.producer, r.coordinate.xy, site.position, site.normal);
}

bool sameSample(Reservoir a, Reservoir b) {
    return a.domain == b.domain && a.producer == b.producer && a.coordinate == b.coordinate;
}

Light lightAlong(LampRay ray, Site site, float weight) {
    return lightFrom(ray.light * weight, ray.dir, site.normal, LAMP_LEAST_COSINE);
}

#endif
