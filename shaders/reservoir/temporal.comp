// One invocation merges into a work pixel's reservoir the one that its surface
// had on the previous frame.
#version 460
#include "reservoir/merge.glsl"

layout(binding = 0) readonly buffer SurfaceBlock { WorkSurface surfaces[]; };
layout(binding = 1) readonly buffer BeforeBlock { WorkSurface candidates[]; }; // of the previous frame
layout(binding = 2) readonly buffer LinkBlock { Link links[]; };
layout(binding = 3) readonly buffer KeptBlock { Reservoir kept[]; };
layout(binding = 4) buffer RowBlock { Reservoir rows[]; };
layout(binding = 5) writeonly buffer LightBlock { uvec4 lights[]; };
layout(binding = 6) readonly buffer FreshBlock { Fresh fresh[]; };
layout(binding = 7) readonly buffer KeptTintBlock { uint keptTints[]; };
layout(binding = 8) buffer TintBlock { uint tints[]; };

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

void main() {
    ivec2 cell = ivec2(gl_GlobalInvocationID.xy);
    if (!inGrid(cell)) return;
    int index = gridIndex(cell);
    Site here = siteOf(surfaces[index], view.lens);
    if (here.object == OBJECT_SKY) return;
    int before = samplingHas(SAMPLING_TEXEL) ? followScreen(cell, here) : followSurface(links[index]);
    Rng rng = workRng(cell, STREAM_TEMPORAL + uint(sampling.channel));
    bool standsIn = before < 0 && !samplingHas(SAMPLING_TEXEL);
    if (standsIn) before = findStandIn(links[index], here, rng);
    if (before < 0) return;

    Site there = siteOf(candidates[before], view.before);
    there.position -= view.eyeShift;

    Reservoir r = rows[index], other = broughtForward(kept[before]);
    if (standsIn) setConfidence(other, min(confidenceOf(other), NEIGHBOUR_CONFIDENCE));
    float brought;
    Light light = merge(r, here, other, there, true, random(rng), brought);
    tints[index] = mixTints(tints[index], keptTints[before], brought);
    lights[index] = packMerged(light, fresh[index]);
    rows[index] = r;
}
