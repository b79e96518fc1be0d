// Merges into a work pixel's reservoir the one that its surface had on the previous frame.
#ifndef RESERVOIR_HISTORY
#define RESERVOIR_HISTORY
#include "reservoir/merge.glsl"

layout(binding = 0) readonly buffer SurfaceBlock { WorkSurface surfaces[]; };
layout(binding = 1) readonly buffer BeforeBlock { WorkSurface candidates[]; }; // of the previous frame
layout(binding = 2) readonly buffer LinkBlock { Link links[]; };
layout(binding = 3) readonly buffer KeptBlock { Reservoir kept[]; };
layout(binding = 4) readonly buffer KeptTintBlock { uint keptTints[]; };
layout(binding = 5) buffer RayBlock { RayCounts rayCounts; };

#include "reservoir/neighbour.glsl"

// Rounding alike on every frame would leave the reservoirs behind in slow motion.
// All pixels share this dither, so that no two of them take the same reservoir.
vec2 dither() {
    uvec2 point = R2_STEP * view.frame;
    return mix(vec2(0.01), vec2(0.99), vec2(unitFloat(point.x), unitFloat(point.y)));
}

// The work pixel that showed the same piece of the same object, or -1.
int followSurface(Link link) {
    ivec2 corner = ivec2(floor(link.at)), tap = ivec2(floor(link.at + dither())) - corner;
    bool matches = (link.flags & LINK_FIRST_TAP << (tap.x + 2 * tap.y)) != 0u;
    return matches ? gridIndex(clampToGrid(corner + tap)) : link.nearest;
}

// For a surface that was hidden: a like one that was in view beside it, or -1.
int findStandIn(Link link, Site here, inout Rng rng) {
    const float widest = 3.0; // work pixels
    uint code = link.flags & LINK_REJECTION;
    if (code != REJECT_COVERED && code != REJECT_SUPPORT) return -1;
    here.position = positionBefore(here.object, here.position);
    return findNeighbour(ivec2(project(view.before, here.position).xy / gridPitch()), widest, here, view.before, rng);
}

// The work pixel that the same point of space fell on, if it showed a like surface.
int followScreen(ivec2 cell, Site here) {
    vec3 position = here.position + view.eyeShift, then = project(view.before, position);
    ivec2 tap = cell + ivec2(floor((then.xy - project(view.lens, here.position).xy) / gridPitch() + dither()));
    if (then.z <= 0.0 || !inGrid(tap)) return -1;
    Site other = siteOf(candidates[gridIndex(tap)], view.before);
    return other.object != OBJECT_SKY && sameSurface(Site(position, here.normal, then.z, other.object), other) ? gridIndex(tap) : -1;
}

// Says whether there was one. If not, the light is left as it is.
bool mergeHistory(ivec2 cell, Site here, inout Reservoir r, inout uint tint, inout Light light) {
    Link link = links[gridIndex(cell)];
    int before = samplingHas(SAMPLING_TEXEL) ? followScreen(cell, here) : followSurface(link);
    Rng rng = workRng(cell, STREAM_TEMPORAL + uint(CHANNEL));
    bool standsIn = before < 0 && !samplingHas(SAMPLING_TEXEL);
    if (standsIn) before = findStandIn(link, here, rng);
    if (before < 0) return false;

    Site there = siteOf(candidates[before], view.before);
    there.position -= view.eyeShift;

    Reservoir other = broughtForward(kept[before]);
    if (standsIn) setConfidence(other, min(confidenceOf(other), NEIGHBOUR_CONFIDENCE));
    float brought;
    light = merge(r, here, other, there, true, random(rng), brought);
    tint = mixTints(tint, keptTints[before], brought);
    if (mergeRays > 0u) atomicAdd(rayCounts.temporal, mergeRays);
    return true;
}

#endif
