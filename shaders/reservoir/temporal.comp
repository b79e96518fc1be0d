// One invocation merges into a work pixel's reservoir the one that its surface
// had on the previous frame.
#version 460
#include "reservoir/merge.glsl"

layout(binding = 0) readonly buffer SurfaceBlock { WorkSurface surfaces[]; };
layout(binding = 1) readonly buffer BeforeBlock { WorkSurface surfacesBefore[]; };
layout(binding = 2) readonly buffer LinkBlock { Link links[]; };
layout(binding = 3) readonly buffer KeptBlock { Reservoir kept[]; };
layout(binding = 4) buffer RowBlock { Reservoir rows[]; };
layout(binding = 5) writeonly buffer LightBlock { uvec4 lights[]; };
layout(binding = 6) readonly buffer FreshBlock { Fresh fresh[]; };
layout(binding = 7) readonly buffer KeptTintBlock { uint keptTints[]; };
layout(binding = 8) buffer TintBlock { uint tints[]; };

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

// The work pixel that the same point of space fell on, if it showed a like surface.
int followScreen(ivec2 cell, Site here) {
    vec3 position = here.position + view.eyeShift, then = project(view.before, position);
    ivec2 tap = cell + ivec2(floor((then.xy - project(view.lens, here.position).xy) / gridPitch() + dither()));
    if (then.z <= 0.0 || !inGrid(tap)) return -1;
    Site other = siteOf(surfacesBefore[gridIndex(tap)], view.before);
    return other.object != OBJECT_SKY && sameSurface(Site(position, here.normal, then.z, other.object), other) ? gridIndex(tap) : -1;
}

void main() {
    ivec2 cell = ivec2(gl_GlobalInvocationID.xy);
    if (!inGrid(cell)) return;
    int index = gridIndex(cell);
    Site here = siteOf(surfaces[index], view.lens);
    if (here.object == OBJECT_SKY) return;
    int before = samplingHas(SAMPLING_TEXEL) ? followScreen(cell, here) : followSurface(links[index]);
    if (before < 0) return;

    Site there = siteOf(surfacesBefore[before], view.before);
    there.position -= view.eyeShift;

    Rng rng = workRng(cell, STREAM_TEMPORAL + uint(sampling.channel));
    Reservoir r = rows[index];
    float brought;
    Light light = merge(r, here, broughtForward(kept[before]), there, true, random(rng), brought);
    tints[index] = mixTints(tints[index], keptTints[before], brought);
    lights[index] = packMerged(light, fresh[index]);
    rows[index] = r;
}
