// One workgroup adds some lamps, as the eye sees them, to the glare's integer sums.
#version 460
#include "lib/lamps.glsl"
#include "lib/light.glsl"
#include "lib/sky.glsl"
#include "lib/visibility.glsl"
#include "trace/bodies.glsl"

layout(local_size_x = GLARE_GROUP) in;
layout(binding = 0) buffer SumBlock { uint sums[]; };

// A disc is drawn at least this wide, and fades over as much on each side of
// its rim, in work pixels. Its sum then hardly depends on where its centre falls.
const float SOFTNESS = 0.8;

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

// Adds to a 64-bit sum in two halves. The carries total the same in any order.
void add(int word, float radiance) {
    const float half32 = 4294967296.0, most = 1e16;
    float units = min(radiance / GLARE_UNIT, most), upper = floor(units / half32);
    uint low = uint(units - upper * half32), high = uint(upper);
    if (atomicAdd(sums[word], low) > ~low) high++;
    if (high != 0u) atomicAdd(sums[word + 1], high);
}

// A lamp on the work grid.
struct Disc {
    vec2 centre;
    float radius, drawn; // in work pixels: the true one, and the one that it is given
    float front;         // its depth
    ivec2 low, span;     // the work pixels that it may touch
    vec3 radiance;
};

Disc discOf(uint lamp) {
    vec3 position = fromPlace(producers[lamp].place), point = project(view.lens, position);
    float width = footprint(max(point.z, NEAR_PLANE)), dist = length(position);
    Disc d;
    d.centre = point.xy / gridPitch();
    d.radius = producers[lamp].radius / width;
    d.drawn = max(d.radius, SOFTNESS);
    d.front = point.z - producers[lamp].radius - LAMP_CLEARANCE;
    d.low = ivec2(clamp(round(d.centre - d.drawn - SOFTNESS), vec2(0), vec2(view.grid)));
    d.span = ivec2(clamp(round(d.centre + d.drawn + SOFTNESS), vec2(0), vec2(view.grid))) - d.low;
    if (d.front < NEAR_PLANE) d.span = ivec2(0);

    // The disc as a whole gives the eye the lamp's illuminance, I/d².
    float area = PI * (d.drawn * d.drawn + 0.2 * SOFTNESS * SOFTNESS) * width * width * point.z / dist;
    vec3 dir = position / dist;
    d.radiance = aerial(producers[lamp].intensity * (beam(lamp, -dir) / area), dir, dist) - aerial(vec3(0), dir, dist);
    return d;
}

// Draws every so many of a disc's work pixels.
void splat(Disc d, int first, int stride) {
    for (int i = first; i < d.span.x * d.span.y; i += stride) {
        ivec2 cell = d.low + ivec2(i % d.span.x, i / d.span.x);
        vec2 offset = vec2(cell) + 0.5 - d.centre;
        float cover = 1.0 - smoothstep(d.drawn - SOFTNESS, d.drawn + SOFTNESS, length(offset));
        if (cover <= 0.0) continue;
        // Each part of the drawn disc stands for a part of the true one.
        cover *= clearAt((d.centre + offset * d.radius / (d.drawn + SOFTNESS)) * gridPitch(), d.front);
        if (cover <= 0.0) continue;
        for (int c = 0; c < 3; c++) add(gridIndex(cell) * GLARE_WORDS + 2 * c, max(d.radiance[c], 0.0) * cover);
    }
}

// A disc of more work pixels than this is shared by the workgroup.
const int SMALL = 16;

shared Disc large[GLARE_GROUP];
shared int larges;

void main() {
    int lane = int(gl_LocalInvocationIndex);
    if (lane == 0) larges = 0;
    barrier();
    // Neighbouring lamps go to different workgroups, since they are large together.
    int lamp = lane * int(gl_NumWorkGroups.x) + int(gl_WorkGroupID.x);
    Disc own = discOf(uint(manifest.firstLamp + min(lamp, manifest.lamps - 1)));
    if (lamp >= manifest.lamps) own.span = ivec2(0);
    if (own.span.x * own.span.y > SMALL) {
        large[atomicAdd(larges, 1)] = own;
        own.span = ivec2(0);
    }
    barrier();
    [[dont_unroll]] for (int i = -1; i < larges; i++) splat(i < 0 ? own : large[max(i, 0)], i < 0 ? 0 : lane, i < 0 ? 1 : GLARE_GROUP);
}
