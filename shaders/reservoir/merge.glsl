// Merges two reservoirs. docs/lighting.md derives the weights.
#ifndef RESERVOIR_MERGE
#define RESERVOIR_MERGE
#include "reservoir/replay.glsl"

// Whether only moving bodies block the rays of a merge.
layout(constant_id = 0) const bool MOVERS_ONLY = false;

bool blocked(Site site, LampRay to, bool before) {
    Ray ray = Ray(rayOrigin(site.position, site.normal), to.dir, to.dist, MOVERS_ONLY ? RAY_END : 0.0, before);
    if (!MOVERS_ONLY) return isBlocked(ray, sampling.channel == CHANNEL_LAMPS ? SHARP : DIFFUSE);
    Hit hit = meetBodies(ray);
    return hit.object != OBJECT_SKY && bodyHas(int(hit.object - OBJECT_BODIES), BODY_MOVES);
}

// Merges `other`, made at `there` on this frame or the one `before`, into `own`,
// made at `here`. It returns the light of both samples, which has less colour
// noise than the survivor's alone, and how much of that light is the other's.
Light merge(inout Reservoir own, Site here, Reservoir other, Site there, bool before, float u, out float brought) {
    // A stored sample is known to be unshadowed, so one that both hold needs no ray.
    bool same = sameSample(own, other);
    LampRay ownHere, otherHere;
    float ownThere;
    // A loop, so that replay and the ray are compiled once.
    [[dont_unroll]] for (int i = 0; i < 3; i++) {
        Site site = i == 2 ? there : here;
        LampRay ray = replay(i == 1 ? other : own, site, before && i == 2);
        if (sampling.channel == CHANNEL_LAMPS && ray.dist > REUSE_REACH) ray.light = vec3(0);
        if (i > 0 && !same && ray.light != vec3(0) && blocked(site, ray, before && i == 2)) ray.light = vec3(0);
        if (i == 0) ownHere = ray;
        if (i == 1) otherHere = ray;
        ownThere = worth(ray.light);
    }

    // The balance heuristic, times W.
    int ownCount = confidenceOf(own), otherCount = min(confidenceOf(other), sampling.confidence);
    float odds = float(otherCount) / float(ownCount), target = worth(otherHere.light);
    vec2 crossed = vec2(ownThere / max(own.target, 1e-37), target / max(other.target, 1e-37));
    if (samplingHas(SAMPLING_UNWEIGHTED)) crossed = vec2(1);
    float ownShare = own.weight / (1.0 + crossed.x * odds), otherShare = other.weight / (1.0 + crossed.y / odds);

    Light light = lightAlong(ownHere, here, ownShare);
    addLight(light, lightAlong(otherHere, here, otherShare), 1.0);
    own.weight = ownShare;
    brought = target * otherShare / max(estimateOf(own) + target * otherShare, 1e-37);
    offer(own, other, target, otherShare, u);
    setConfidence(own, ownCount + otherCount);
    return light;
}

uint mixTints(uint own, uint other, float brought) {
    return packTint(mix(unpackTint(own), unpackTint(other), brought));
}

// A merge's light, and whatever else its channel has.
uvec4 packMerged(Light light, Fresh fresh) {
    light.colour += unpackShared(fresh.unshared);
    return packLight(light);
}

#endif
