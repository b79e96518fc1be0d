// Merges two reservoirs without bias. docs/lighting.md derives the weights.
#ifndef RESERVOIR_MERGE
#define RESERVOIR_MERGE
#include "reservoir/work.glsl"
#include "reservoir/replay.glsl"
#include "trace/trace.glsl"

// Capped so that a reservoir follows a change within a few frames.
const float MAX_CONFIDENCE = 8.0;

// Merges `other`, made at `there` on this frame or the one `before`, into `own`,
// made at `here`. It returns the light of both samples, which has less colour
// noise than the survivor's alone.
Light merge(inout Reservoir own, Site here, Reservoir other, Site there, bool before, float u) {
    other.confidence = min(other.confidence, MAX_CONFIDENCE);
    LampRay ownHere = replay(own, here), otherHere = replay(other, here), ownThere = replay(own, there);

    // Each sample's target at the surface that did not choose it. A stored
    // sample is known to be unshadowed, so one that both hold needs no ray.
    vec2 crossed = vec2(brightness(otherHere.light), brightness(ownThere.light));
    bvec2 doubtful = sameSample(own, other) ? bvec2(false) : greaterThan(crossed, vec2(0));
    int last = doubtful.y && sampling.unshadowed == 0u ? 1 : 0;
    [[dont_unroll]] for (int i = doubtful.x ? 0 : 1; i <= last; i++) {
        vec3 origin = i == 0 ? rayOrigin(here.position, here.normal) : rayOrigin(there.position, there.normal);
        LampRay ray = i == 0 ? otherHere : ownThere;
        if (occluded(origin, ray.dir, ray.dist, SHARP, before && i == 1)) crossed[i] = 0.0;
    }

    // The balance heuristic, times W.
    float ownShare = 0.0, otherShare = 0.0;
    if (own.target > 0.0) ownShare = own.weight / (1.0 + other.confidence * crossed.y / (own.confidence * own.target));
    if (crossed.x > 0.0) otherShare = other.weight / (1.0 + own.confidence * crossed.x / (other.confidence * other.target));
    Light light = lightAlong(ownHere, here, ownShare);
    addLight(light, lightAlong(otherHere, here, otherShare), 1.0);

    float total = ownShare * own.target + otherShare * crossed.x, confidence = own.confidence + other.confidence;
    if (u * total < otherShare * crossed.x) {
        own = other;
        own.target = crossed.x;
    }
    if (total > 0.0) {
        own.weight = total / own.target;
        own.confidence = confidence;
    } else {
        own = emptyReservoir(confidence);
    }
    return light;
}

#endif
