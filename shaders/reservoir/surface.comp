// One invocation takes a work pixel's surface from the visibility buffer, and
// finds it on the previous frame or says why it cannot. A workgroup is a tile,
// and ranks its pixels for the spatial budget.
#version 460
#include "lib/visibility.glsl"
#include "reservoir/budget.glsl"

layout(binding = 0) writeonly buffer SurfaceBlock { WorkSurface surfaces[]; };
layout(binding = 1) readonly buffer BeforeBlock { WorkSurface surfacesBefore[]; };
layout(binding = 2) writeonly buffer LinkBlock { Link links[]; };
layout(binding = 3) buffer CountBlock { WorkCounts counts; };

// Less relative motion than this is rounding, in pixels.
const float STILL = 0.02;

// A closer surface uncovered this one if its parallax, in pixels, times its
// share of the history's footprint exceeds this.
const float UNCOVERS = 0.25;

bool wasInPicture(vec3 point) {
    return point.z > 0.0 && all(greaterThan(point.xy, vec2(-STILL))) && all(lessThan(point.xy, vec2(view.size) + STILL));
}

// Two surfaces lay on one ray, `then`, and one of them is now seen at `now`.
// This is how many pixels from it the other has moved.
float parallax(Site other, vec2 then, vec2 now) {
    if (other.object == OBJECT_SKY) return distance(projectDirection(view.lens, rayThrough(view.before, then)).xy, now);
    vec3 p = unproject(view.before, then, other.depth) - view.eyeShift;
    p += p + view.eyeShift - positionBefore(other.object, p);
    return distance(project(view.lens, p).xy, now);
}

Link rejected(uint code) {
    return Link(vec2(0), -1, code);
}

Link findHistory(ivec2 cell, vec2 now, Surface s) {
    if (view.hasHistory == 0u) return rejected(REJECT_RESET);
    if (s.object == OBJECT_SKY) {
        return rejected(wasInPicture(projectDirection(view.before, rayThrough(view.lens, now))) ? REJECT_NONE : REJECT_OUTSIDE);
    }
    vec3 position = positionBefore(s.object, s.position), then = project(view.before, position);
    if (!wasInPicture(then)) return rejected(REJECT_OUTSIDE);
    vec3 normal = normalize(positionBefore(s.object, s.position + s.normal) - position);
    Site expected = Site(position, normal, then.z, s.object);

    // The jitter is left out, so a still view reads its own pixel and never blurs.
    Link link = Link(vec2(cell) + (then.xy - now) / gridPitch(), -1, REJECT_NONE);
    ivec2 corner = ivec2(floor(link.at));
    vec2 f = link.at - vec2(corner);
    float best = -1.0;
    uint failure = REJECT_EDGE;
    for (int i = 0; i < 4; i++) {
        ivec2 tap = ivec2(i & 1, i >> 1);
        vec2 shares = mix(1.0 - f, f, bvec2(tap));
        float share = shares.x * shares.y;
        int index = gridIndex(clampToGrid(corner + tap));
        Site other = siteOf(surfacesBefore[index], view.before);
        if (sameSurface(expected, other)) {
            link.flags |= LINK_FIRST_TAP << i;
            if (share > best) link.nearest = index;
            best = max(best, share);
            continue;
        }
        float moved = parallax(other, then.xy, now);
        bool closer = other.object != OBJECT_SKY && other.depth < expected.depth;
        if (closer && moved * share > UNCOVERS) return rejected(REJECT_COVERED);
        if (moved > STILL) failure = min(failure, closer ? REJECT_COVERED : REJECT_SUPPORT);
    }
    if (link.nearest >= 0) return link;

    // The jitter moves edges by up to a pixel, so the surface may be next door.
    for (int i = 0; i < 9; i++) {
        int index = gridIndex(clampToGrid(ivec2(round(link.at)) + ivec2(i % 3, i / 3) - 1));
        if (sameSurface(expected, siteOf(surfacesBefore[index], view.before))) return Link(link.at, index, REJECT_NONE);
    }
    return rejected(failure);
}

// From 0 to 1, how much a pixel stands to gain from its neighbours: most if it was
// just uncovered, less at an edge that it keeps crossing, and a little if it moves fast.
float needOf(ivec2 cell, Link link, uint age) {
    const float atEdge = 0.1, whileYoung = 0.25, perPixelMoved = 0.001, mostForMotion = 0.02;
    if (link.nearest < 0) return link.flags == REJECT_EDGE ? atEdge : 1.0;
    return whileYoung * exp2(-float(min(age, 32u))) + min(perPixelMoved * distance(link.at, vec2(cell)), mostForMotion);
}

// A tile's pressure is half its greatest at this mean need.
const float HALF_PRESSURE = 0.05;

// Needs are summed as integers, in this many steps, so that their order does not matter.
const float NEED_STEPS = 4096.0;

shared uint tileNeed, tileSurfaces, squareSurfaces[WORK_GROUP * WORK_GROUP];

void main() {
    ivec2 local = ivec2(gl_LocalInvocationID.xy), square = local >> sampling.turnShift << sampling.turnShift;
    if (local == ivec2(0)) tileNeed = tileSurfaces = 0u;
    squareSurfaces[gl_LocalInvocationIndex] = 0u;
    barrier();

    ivec2 cell = clampToGrid(ivec2(gl_GlobalInvocationID.xy)), pixel = (2 * cell + 1) * view.size / (2 * view.grid);
    bool inside = inGrid(ivec2(gl_GlobalInvocationID.xy));
    Surface s = visibleSurface(pixel);
    Link link = findHistory(cell, samplePoint(pixel), s);
    uint age = 0u;
    if (link.nearest >= 0 && !samplingHas(SAMPLING_RESTART)) age = min(ageOf(surfacesBefore[link.nearest]) + 1u, (1u << AGE_BITS) - 1u);
    float depth = 0.0;
    if (inside && s.object != OBJECT_SKY) {
        depth = seenDepth(visibilityAt(pixel));
        atomicAdd(tileNeed, uint(NEED_STEPS * needOf(cell, link, age)));
        atomicAdd(tileSurfaces, 1u);
        atomicAdd(squareSurfaces[square.y * WORK_GROUP + square.x], 1u);
    }
    barrier();
    if (!inside) return;

    float need = float(tileNeed) / (NEED_STEPS * float(max(tileSurfaces, 1u)));
    uint pressure = uint(255.0 * (1.0 + HALF_PRESSURE) * need / (need + HALF_PRESSURE)), ranked = squareSurfaces[gl_LocalInvocationIndex];
    if (local == ivec2(0)) atomicAdd(counts.surface, tileSurfaces);
    if (ranked > 0u && samplingHas(SAMPLING_ADAPTIVE)) atomicAdd(counts.ranked[priorityOf(cell, pressure)], ranked);
    link.flags |= pressure << LINK_PRESSURE;
    surfaces[gridIndex(cell)] = WorkSurface(depth, packNormal(s.normal), s.object << AGE_BITS | age, uint(pixel.x | pixel.y << 16));
    links[gridIndex(cell)] = link;
}
