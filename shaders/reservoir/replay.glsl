// Makes samples, and replays them at any surface.
#ifndef RESERVOIR_REPLAY
#define RESERVOIR_REPLAY
#include "lib/emission.glsl"
#include "lib/sky.glsl"
#include "reservoir/queue.glsl"
#include "reservoir/row.glsl"
#include "reservoir/work.glsl"

// The channel that a pipeline serves. Each has its own domains, and is compiled without the other's.
layout(constant_id = 1) const int CHANNEL = CHANNEL_LAMPS;

// A ray to a bounce stops at this share of the way, short of the surface that it hit.
const float BOUNCE_REACH = 0.95;

// The Jacobian takes a grazing hit for one this steep, since its normal is not that exact.
const float BOUNCE_LEAST_COSINE = 0.1;

// Light from a producer farther than this, in metres, is never reused. Such rays
// are the slowest by far, and the light seldom matters.
const float REUSE_REACH = 40.0;

// Where an object is and how it is turned. The snow's space is shader space.
struct Pose {
    vec3 centre;
    vec4 rotation;
};

Pose poseOf(uint object, bool before) {
    if (isProp(object)) {
        int instance = int(object - OBJECT_PROPS);
        if (before) instance = instanceBefore(instance);
        return Pose(fromPlace(instances[instance].place), instances[instance].rotation);
    }
    if (!isBody(object)) return Pose(vec3(0), vec4(0, 0, 0, 1));
    int body = int(object - OBJECT_BODIES);
    return Pose(bodyCentre(body, before), before ? bodies[body].rotationBefore : bodies[body].rotation);
}

// A slot names one piece of a tube after another, and the serial tells them apart.
uint serialOf(uint producer) {
    return bitfieldExtract(bodies[producers[producer].source].serial, 0, SUPPORT_BITS);
}

Reservoir producerSample(Pick pick) {
    uint domain = producers[pick.producer].domain;
    return newSample(domain, domain <= DOMAIN_SPOT ? SHIFT_CONE : SHIFT_CARRY, pick.producer, pick.coordinate,
                     domain == DOMAIN_TUBE ? serialOf(pick.producer) : 0u, 0u);
}

// A sample as the point lamp that it amounts to for its site, cut off from its producer.
Reservoir frozenSample(Reservoir r, LampRay ray, Site site, float u) {
    float dist = max(ray.dist, LAMP_NEAREST);
    vec3 intensity = ray.light * (PI * dist * dist / max(dot(site.normal, ray.dir), 1e-6));
    return newSample(domainOf(r), SHIFT_FROZEN, r.producer, site.position + ray.dir * dist, 0u, packShared(intensity, u));
}

// The sky is slow to look up, so a sample holds its radiance for the length of a frame.
Reservoir skySample(vec3 dir, vec3 radiance) {
    return newSample(DOMAIN_SKY, SHIFT_DIRECTION, 0u, dir, 0u, packShared(radiance, 0.5));
}

Reservoir bounceSample(uint object, vec3 point, vec3 normal, uint emitted) {
    if (samplingHas(SAMPLING_TEXEL)) object = OBJECT_SNOW;
    Pose pose = poseOf(object, false);
    return newSample(DOMAIN_BOUNCE, SHIFT_RECONNECT, object, unrotate(pose.rotation, point - pose.centre),
                     normalSupport(unrotate(pose.rotation, normal)), emitted);
}

// The previous frame's sample, with any point of shader space moved into this frame's, and the sky as it is now.
Reservoir broughtForward(Reservoir r) {
    if (shiftOf(r) == SHIFT_FROZEN || (shiftOf(r) == SHIFT_RECONNECT && r.producer == OBJECT_SNOW)) r.coordinate -= view.eyeShift;
    if (CHANNEL == CHANNEL_AMBIENT && domainOf(r) == DOMAIN_SKY) r.emitted = packShared(skyRadiance(r.coordinate), 0.5);
    return r;
}

// Bounces are measured by area, so this holds the Jacobian: solid angle per area.
LampRay reconnect(Reservoir r, Site site, bool before) {
    Pose pose = poseOf(r.producer, before);
    vec3 to = pose.centre + rotate(pose.rotation, r.coordinate) - site.position;
    float cosine = -dot(rotate(pose.rotation, supportNormal(supportOf(r))), to) / max(length(to), 1e-9);
    if (cosine < -BOUNCE_LEAST_COSINE) return NO_RAY;
    LampRay ray = rayToPoint(to, unpackShared(r.emitted) * max(cosine, BOUNCE_LEAST_COSINE), 1e-4, site.normal);
    ray.dist *= BOUNCE_REACH;
    return ray;
}

LampRay replayAmbient(Reservoir r, Site site, bool before) {
    if (shiftOf(r) == SHIFT_RECONNECT) return reconnect(r, site, before);
    return LampRay(r.coordinate, RAY_END, unpackShared(r.emitted) * (max(dot(site.normal, r.coordinate), 0.0) / PI));
}

// A sample's ray from a site, on this frame or the one before. No coordinate
// depends on the site, so no shift needs a Jacobian beyond the light's own.
LampRay replay(Reservoir r, Site site, bool before) {
    uint domain = domainOf(r);
    if (domain == DOMAIN_NONE) return NO_RAY;
    if (CHANNEL == CHANNEL_AMBIENT) return replayAmbient(r, site, before);
    if (shiftOf(r) == SHIFT_FROZEN) return rayToPoint(r.coordinate - site.position, unpackShared(r.emitted), LAMP_NEAREST, site.normal);
    if (domain == DOMAIN_TUBE && serialOf(r.producer) != supportOf(r)) return NO_RAY;
    return lampRay(r.producer, r.coordinate, site.position, site.normal, before);
}

bool sameSample(Reservoir a, Reservoir b) {
    return domainOf(a) == domainOf(b) && a.producer == b.producer && a.coordinate == b.coordinate && supportOf(a) == supportOf(b);
}

// The chance with which to trace a ray that could bring some light: less than 1
// where that is faint beside a share of the sky's.
float chanceToTrace(float light, float share) {
    const float leastChance = 1.0 / 16.0;
    return clamp(light / max(share * plan.zenith, 1e-30), leastChance, 1.0);
}

// Light from lower than this over a surface's horizon shades its relief as if at it.
Light lightAlong(LampRay ray, Site site, float weight) {
    return lightFrom(ray.light * weight, ray.dir, site.normal, CHANNEL == CHANNEL_LAMPS ? 0.1 : 0.3);
}

#endif
