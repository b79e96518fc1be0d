// Merges two reservoirs. docs/lighting.md derives the weights.
#ifndef RESERVOIR_MERGE
#define RESERVOIR_MERGE
#include "reservoir/replay.glsl"

layout(constant_id = 0) const uint BLOCKERS = BLOCKERS_ALL;

// How many rays this invocation's merges have sent through the whole scene.
uint mergeRays = 0u;

bool blocked(Site site, LampRay to, bool before) {
    Ray ray = Ray(rayOrigin(site.position, site.normal), to.dir, to.dist, 0.0, before);
    if (BLOCKERS == BLOCKERS_BODIES) return blockedByBodies(ray);
    if (BLOCKERS == BLOCKERS_ALL) mergeRays++;
    return isBlocked(ray, CHANNEL == CHANNEL_LAMPS ? SHARP : DIFFUSE, BLOCKERS == BLOCKERS_MOVERS);
}

LampRay replayNear(Reservoir r, Site site, bool before) {
    LampRay ray = replay(r, site, before);
    if (CHANNEL == CHANNEL_LAMPS && ray.dist > REUSE_REACH) ray.light = vec3(0);
    return ray;
}

// Merges `other`, made at `there` on this frame or the one `before`, into `own`,
// made at `here`. It returns the light of both samples, which has less colour
// noise than the survivor's alone, and how much of that light is the other's.
Light merge(inout Reservoir own, Site here, Reservoir other, Site there, bool before, float u, out float brought) {
    LampRay ownHere = replayNear(own, here, false), otherHere = replayNear(other, here, false), ownThere = replayNear(own, there, before);
    // A stored sample is known to be unshadowed, so one that both hold needs no ray.
    bool same = sameSample(own, other), back = false;
    // A loop, so that the ray is compiled once.
    if (BLOCKERS != BLOCKERS_NONE) [[dont_unroll]] do {
        LampRay ray = back ? ownThere : otherHere;
        if (!same && ray.light != vec3(0) && blocked(back ? there : here, ray, before && back)) {
            if (back) ownThere.light = vec3(0);
            else otherHere.light = vec3(0);
        }
        back = !back;
    } while (back);

    // The balance heuristic, times W.
    int ownCount = confidenceOf(own), otherCount = min(confidenceOf(other), sampling.confidence);
    float odds = float(otherCount) / float(ownCount), target = worth(otherHere.light);
    vec2 crossed = vec2(worth(ownThere.light) / max(own.target, 1e-37), target / max(other.target, 1e-37));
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
uvec4 packMerged(Light light, uint unshared) {
    light.colour += unpackShared(unshared);
    return packLight(light);
}

#endif
