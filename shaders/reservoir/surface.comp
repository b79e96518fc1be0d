// One invocation takes a work pixel's surface from the visibility buffer, and
// finds it on the previous frame or says why it cannot.
#version 460
#include "lib/visibility.glsl"
#include "reservoir/work.glsl"

layout(binding = 0) writeonly buffer SurfaceBlock { WorkSurface surfaces[]; };
layout(binding = 1) readonly buffer BeforeBlock { WorkSurface surfacesBefore[]; };
layout(binding = 2) writeonly buffer LinkBlock { Link links[]; };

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

int tapIndex(ivec2 corner, int tap) { return gridIndex(clampToGrid(corner + ivec2(tap & 1, tap >> 1))); }

// Where a point of the seen surface was on the previous frame. That of a body follows its limb.
vec3 seenBefore(uvec2 seen, uint object, vec3 p) {
    if (isBody(object)) p = facePointBefore(int(object - OBJECT_BODIES), seenFace(seen), p);
    if (isProp(object)) p = propPointBefore(int(object - OBJECT_PROPS), p);
    return p + view.eyeShift;
}

Link findHistory(ivec2 cell, vec2 now, uvec2 seen, Surface s) {
    if (view.hasHistory == 0u) return rejected(REJECT_RESET);
    if (s.object == OBJECT_SKY) {
        return rejected(wasInPicture(projectDirection(view.before, rayThrough(view.lens, now))) ? REJECT_NONE : REJECT_OUTSIDE);
    }
    vec3 position = seenBefore(seen, s.object, s.position), then = project(view.before, position);
    if (!wasInPicture(then)) return rejected(REJECT_OUTSIDE);
    vec3 normal = normalize(seenBefore(seen, s.object, s.position + s.normal) - position);
    Site expected = Site(position, normal, then.z, s.object);

    // The jitter is left out, so a still view reads its own pixel and never blurs.
    Link link = Link(vec2(cell) + (then.xy - now) / gridPitch(), -1, REJECT_NONE);
    ivec2 corner = ivec2(floor(link.at));
    vec2 f = link.at - vec2(corner);
    vec4 shares = vec4(1.0 - f.x, f.x, 1.0 - f.x, f.x) * vec4(1.0 - f.yy, f.yy);
    float best = -1.0;
    [[unroll]] for (int i = 0; i < 4; i++) {
        int index = tapIndex(corner, i);
        if (!sameSurface(expected, siteOf(surfacesBefore[index], view.before))) continue;
        link.flags |= LINK_FIRST_TAP << i;
        if (shares[i] > best) link.nearest = index;
        best = max(best, shares[i]);
    }
    uint failure = REJECT_EDGE;
    for (uint unlike = ~link.flags / LINK_FIRST_TAP & 15u; unlike != 0u; unlike &= unlike - 1u) {
        int i = findLSB(unlike);
        Site other = siteOf(surfacesBefore[tapIndex(corner, i)], view.before);
        float moved = parallax(other, then.xy, now);
        bool closer = other.object != OBJECT_SKY && other.depth < expected.depth;
        if (closer && moved * shares[i] > UNCOVERS) return rejected(REJECT_COVERED);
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

void main() {
    ivec2 cell = ivec2(gl_GlobalInvocationID.xy), pixel = (2 * cell + 1) * view.size / (2 * view.grid);
    if (!inGrid(cell)) return;
    uvec2 seen = visibilityAt(pixel);
    Surface s = visibleSurface(pixel);
    Link link = findHistory(cell, samplePoint(pixel), seen, s);
    uint age = 0u;
    if (link.nearest >= 0 && !samplingHas(SAMPLING_RESTART)) age = min(ageOf(surfacesBefore[link.nearest]) + 1u, (1u << AGE_BITS) - 1u);
    float depth = s.object == OBJECT_SKY ? 0.0 : seenDepth(seen);
    surfaces[gridIndex(cell)] = WorkSurface(depth, packNormal(s.normal), s.object << AGE_BITS | age, uint(pixel.x | pixel.y << 16));
    links[gridIndex(cell)] = link;
}
