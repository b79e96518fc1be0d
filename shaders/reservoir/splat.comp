// One workgroup adds a lamp, as the eye sees it, to the glare's integer sums.
#version 460
#include "lib/lamps.glsl"
#include "lib/light.glsl"
#include "lib/sky.glsl"
#include "lib/visibility.glsl"
#include "trace/bodies.glsl"

layout(local_size_x = 32) in;
layout(binding = 0) buffer SumBlock { uint sums[]; };

// A disc is drawn at least this wide, and fades over as much on each side of
// its rim, in work pixels. Its sum then hardly depends on where its centre falls.
const float SOFTNESS = 0.8;

// Snow must be nearer than this share of a lamp's depth to hide it.
const float SNOW_MARGIN = 0.99;

// How much of a point of the picture is clear up to a depth. Bodies are tested
// by ray, because their edges shake with the jitter and lamps hang beside them.
float clearAt(vec2 point, float depth) {
    vec2 at = point - 0.5 - view.lens.jitter, f = fract(at);
    float behindSnow = 0.0;
    bool hidden = true;
    for (int i = 0; i < 4; i++) {
        ivec2 tap = ivec2(i & 1, i >> 1);
        uvec2 seen = visibilityAt(clamp(ivec2(floor(at)) + tap, ivec2(0), view.size - 1));
        bool nearer = !showsSky(seen) && seenDepth(seen) < SNOW_MARGIN * depth;
        vec2 shares = mix(1.0 - f, f, bvec2(tap));
        if (nearer && seenObject(seen) == OBJECT_SNOW) behindSnow += shares.x * shares.y;
        hidden = hidden && nearer;
    }
    if (hidden) return 0.0;
    vec3 to = unproject(view.lens, point, depth);
    return traceBodies(vec3(0), normalize(to), 0.0, length(to), true).index >= 0 ? 0.0 : saturate(1.0 - behindSnow);
}

// Adds to a 64-bit sum in two halves. The carries total the same in any order.
void add(int word, float radiance) {
    const float half32 = 4294967296.0, most = 1e16;
    float units = min(radiance / GLARE_UNIT, most), upper = floor(units / half32);
    uint low = uint(units - upper * half32), high = uint(upper);
    if (atomicAdd(sums[word], low) > ~low) high++;
    if (high != 0u) atomicAdd(sums[word + 1], high);
}

void splat(Lamp lamp) {
    vec3 position = fromPlace(lamp.place), point = project(view.lens, position);
    float front = point.z - lamp.radius - LAMP_CLEARANCE;
    if (front < NEAR_PLANE) return;
    float width = footprint(point.z), radius = lamp.radius / width, drawn = max(radius, SOFTNESS);
    vec2 centre = point.xy / gridPitch();
    ivec2 low = ivec2(clamp(round(centre - drawn - SOFTNESS), vec2(0), vec2(view.grid)));
    ivec2 span = ivec2(clamp(round(centre + drawn + SOFTNESS), vec2(0), vec2(view.grid))) - low;
    if (span.x * span.y == 0) return;

    // The disc as a whole gives the eye the lamp's illuminance, I/d².
    float dist = length(position), area = PI * (drawn * drawn + 0.2 * SOFTNESS * SOFTNESS) * width * width * point.z / dist;
    vec3 radiance = aerial(lamp.intensity / area, position / dist, dist) - aerial(vec3(0), position / dist, dist);

    for (int i = int(gl_LocalInvocationIndex); i < span.x * span.y; i += int(gl_WorkGroupSize.x)) {
        ivec2 cell = low + ivec2(i % span.x, i / span.x);
        vec2 offset = vec2(cell) + 0.5 - centre;
        float cover = 1.0 - smoothstep(drawn - SOFTNESS, drawn + SOFTNESS, length(offset));
        if (cover <= 0.0) continue;
        // Each part of the drawn disc stands for a part of the true one.
        cover *= clearAt((centre + offset * radius / (drawn + SOFTNESS)) * gridPitch(), front);
        if (cover <= 0.0) continue;
        for (int c = 0; c < 3; c++) add(gridIndex(cell) * GLARE_WORDS + 2 * c, max(radiance[c], 0.0) * cover);
    }
}

void main() {
    for (uint i = gl_WorkGroupID.x; i < uint(lampSet.count); i += gl_NumWorkGroups.x) splat(lamps[i]);
}
