// One workgroup adds some lamps, as the eye sees them, to the glare's integer sums.
#version 460
#include "layout/glare.glsl"
#include "layout/post.glsl"
#include "lib/lamps.glsl"
#include "lib/light.glsl"
#include "lib/random.glsl"
#include "lib/sky.glsl"
#include "lib/visibility.glsl"
#include "trace/bodies.glsl"

const int QUARTERS = 4, GROUP = GLARE_LAMPS * QUARTERS;

layout(local_size_x = GROUP) in;
layout(push_constant) uniform Push { int pictureHeight; };
layout(binding = 0) buffer GlareBlock { uint glare[]; };
layout(binding = 1) readonly buffer MeterBlock { MeterState meter; };

#include "lib/glare.glsl"

// The width of a point of light, in pixels of the picture: the least at which it
// keeps its brightness as it crosses them.
const float SHARPEST = 1.25;

// Up to this radius a lamp is one spot. A larger one is a spot in each work pixel
// that it covers, each wide enough to merge with the next. Both are in work pixels.
const float SMALL = 1.5, MERGING = 1.1;

// Snow or a prop must be nearer than this share of a lamp's depth to hide it.
const float DEPTH_MARGIN = 0.99;

// How much of a point of the picture is clear up to a depth. Bodies are tested
// by ray, because their edges shake with the jitter and lamps hang beside them.
float clearAt(vec2 point, float depth) {
    vec2 at = point - 0.5 - view.lens.jitter, f = fract(at);
    float behind = 0.0;
    bool hidden = true;
    for (int i = 0; i < 4; i++) {
        ivec2 tap = ivec2(i & 1, i >> 1);
        uvec2 seen = visibilityAt(clamp(ivec2(floor(at)) + tap, ivec2(0), view.size - 1));
        bool nearer = !showsSky(seen) && seenDepth(seen) < DEPTH_MARGIN * depth;
        vec2 shares = mix(1.0 - f, f, bvec2(tap));
        if (nearer && (seen.x & BODY_BIT) == 0u) behind += shares.x * shares.y;
        hidden = hidden && nearer;
    }
    if (hidden) return 0.0;
    vec3 to = unproject(view.lens, point, depth);
    return traceBodies(vec3(0), normalize(to), 0.0, length(to), true).index >= 0 ? 0.0 : saturate(1.0 - behind);
}

// Sets a work pixel's bit in each mask that holds it.
void mark(ivec2 cell) {
    [[dont_unroll]] for (int i = 0; i < 9; i++) {
        ivec2 tile = cell / GLARE_TILE + ivec2(i % 3, i / 3) - 1, at = cell - maskOrigin(tile);
        bool holds = all(lessThanEqual(uvec2(tile), uvec2(view.grid / GLARE_TILE))) && max(at.x, at.y) < 8;
        if (holds) atomicOr(glare[glareMask(view.grid, tile) + at.y / 4], 1u << at.y % 4 * 8 + at.x);
    }
}

// `dither` rounds, so that many lamps fainter than a step still add up.
void deposit(ivec2 cell, Spot s, float dither) {
    const float most = 2e9;
    vec3 steps = s.light / GLARE_UNIT;
    steps = floor(steps * (most / max(max(steps.r, steps.g), max(steps.b, most))) + dither);
    float mean = brightness(steps);
    if (!(mean > 0.0) || !inGrid(cell)) return;
    vec3 shares = saturate(vec3(0.5 * (s.centre - vec2(cell) + 0.5), s.width / WIDEST_SPOT)) * mean;
    shares = vec3(shares.xy + dither, max(shares.z, 1.0));
    uint added[GLARE_WORDS], before[GLARE_WORDS];
    [[unroll]] for (int c = 0; c < GLARE_WORDS; c++) {
        added[c] = uint(c < 3 ? steps[c % 3] : shares[c % 3]);
        before[c] = atomicAdd(glare[glareWord(view.grid, cell, c)], added[c]);
    }
    mark(cell);
    // A sum that overflows ends at its greatest value, in whatever order it was made.
    [[unroll]] for (int c = 0; c < GLARE_WORDS; c++) {
        if (before[c] > ~added[c]) atomicMax(glare[glareWord(view.grid, cell, c)], ~0u);
    }
}

// A lamp on the work grid.
struct Disc {
    Spot whole;
    float radius;    // in work pixels
    float front;     // its depth
    float dither;
    ivec2 low, span; // of its parts: work pixels, or a small one's quarters
};

// The spots' own width makes up the rest of a large lamp's radius.
float filled(Disc d) { return sqrt(max(d.radius * d.radius - 1.0, 1.0)); }

Disc discOf(uint lamp) {
    vec3 position = fromPlace(producers[lamp].place), point = project(view.lens, position);
    float width = footprint(max(point.z, NEAR_PLANE)), dist = length(position);
    Disc d;
    d.whole.centre = point.xy / gridPitch();
    d.radius = producers[lamp].radius / width;
    d.whole.width = d.radius < SMALL ? length(vec2(SHARPEST * float(view.grid.y) / float(pictureHeight), 0.7 * d.radius)) : MERGING;
    d.front = point.z - producers[lamp].radius - LAMP_CLEARANCE;
    d.dither = 0.999 * unitFloat(hashU(lamp));
    d.low = ivec2(clamp(floor(d.whole.centre - filled(d)), vec2(0), vec2(view.grid)));
    d.span = ivec2(clamp(ceil(d.whole.centre + filled(d)), vec2(0), vec2(view.grid))) - d.low;
    if (d.front < NEAR_PLANE) d.span = ivec2(0);
    if (d.radius < SMALL && d.span.x * d.span.y > 0) d.span = ivec2(2);

    // As a whole it gives the eye the lamp's illuminance, I/d².
    vec3 dir = position / dist, radiance = producers[lamp].intensity * (beam(lamp, -dir) * dist / (width * width * point.z));
    d.whole.light = max(aerial(radiance, dir, dist) - aerial(vec3(0), dir, dist), 0.0) * meter.exposure;
    return d;
}

// Draws every so many of a disc's parts.
void splat(Disc d, int first, int stride) {
    for (int i = first; i < d.span.x * d.span.y; i += stride) {
        ivec2 part = ivec2(i % d.span.x, i / d.span.x), cell = d.low + part;
        Spot s = d.whole;
        vec2 tested;
        if (d.radius < SMALL) {
            // The quarters cross from one work pixel to the next in turn.
            cell = ivec2(floor(s.centre + 0.5 * vec2(part) - 0.25));
            tested = s.centre + (vec2(part) - 0.5) * d.radius;
            s.light *= 0.25;
        } else {
            vec2 offset = vec2(cell) + 0.5 - s.centre;
            float radius = filled(d), apart = max(length(offset), 1e-3), cover = saturate(radius + 0.5 - apart);
            tested = s.centre += offset * (1.0 - 0.5 * (1.0 - cover) / apart);
            s.light *= cover / (PI * (radius * radius + 1.0 / 12.0));
        }
        if (s.light == vec3(0)) continue;
        s.light *= clearAt(tested * gridPitch(), d.front);
        deposit(cell, s, d.dither);
    }
}

shared Disc large[GLARE_LAMPS];
shared int larges;

void main() {
    int lane = int(gl_LocalInvocationIndex), quarter = lane % QUARTERS;
    if (lane == 0) larges = 0;
    barrier();
    // Neighbouring lamps go to different workgroups, since they are large together.
    int lamp = lane / QUARTERS * int(gl_NumWorkGroups.x) + int(gl_WorkGroupID.x);
    Disc own = discOf(uint(manifest.firstLamp + min(lamp, manifest.lamps - 1)));
    if (lamp >= manifest.lamps) own.span = ivec2(0);
    if (own.span.x * own.span.y > QUARTERS) {
        if (quarter == 0) large[atomicAdd(larges, 1)] = own;
        own.span = ivec2(0);
    }
    barrier();
    [[dont_unroll]] for (int i = -1; i < larges; i++) splat(i < 0 ? own : large[max(i, 0)], i < 0 ? quarter : lane, GROUP);
}
