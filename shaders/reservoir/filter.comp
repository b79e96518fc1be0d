// One invocation takes one à-trous step for a work pixel: a 3×3 mean over like
// surfaces, as far as noise can explain the difference in their light.
#version 460
#include "reservoir/queue.glsl"
#include "reservoir/work.glsl"

layout(binding = 0) readonly buffer SurfaceBlock { WorkSurface surfaces[]; };
layout(binding = 1) readonly buffer SourceBlock { WorkLight source[]; };
layout(binding = 2) writeonly buffer TargetBlock { WorkLight target[]; };

// How many deviations of difference halve a tap's weight: lamps, then ambient light.
const vec2 TOLERANCE = vec2(0.8, 1.6);

// Light whose noise is well below this share of the pixel's total is left alone.
const float CLEAN = 0.004;

// A tap this many footprints away counts half. Ground at a grazing angle packs
// metres into a few rows, and would lose its shadows without this.
const float REACH = 12.0;

// A weighted sum of packed lights. They stay relative to their brightness, which saves unpacking them.
struct Sum {
    float weight, level, variance;
    vec2 hue;
    vec3 gradient;
};

vec3 tiltOf(uvec4 words) { return vec3(unpackHalf2x16(words.z), unpackHalf2x16(words.w).x); }

void add(inout Sum sum, uvec4 words, float level, float weight) {
    sum.weight += weight;
    sum.level += weight * level;
    sum.variance += weight * weight * packedVariance(words);
    sum.hue += unpackUnorm2x16(words.y) * (weight * level);
    sum.gradient += tiltOf(words) * (weight * packedBrightness(words));
}

Sum sumOf(uvec4 words) {
    Sum sum = Sum(0.0, 0.0, 0.0, vec2(0), vec3(0));
    add(sum, words, packedBrightness(words), 1.0);
    return sum;
}

// Adds a tap, turned to the pixel's normal, as far as noise explains its difference from the pixel's own light.
void addTap(inout Sum sum, uvec4 own, uvec4 tap, vec3 normal, float weight, float tolerance, float clean) {
    float level = packedBrightness(tap) * (1.0 + clamp(dot(tiltOf(tap), normal), -1.0, 1.0));
    // Both pixels' noise counts, so the weight is the same either way and a
    // rare bright sample spreads its energy instead of losing it.
    float noise = packedVariance(own) + packedVariance(tap) + 1e-30;
    weight *= exp2(-abs(level - packedBrightness(own)) * inversesqrt(noise) / tolerance) * noise / (noise + clean * clean);
    add(sum, tap, level, weight);
}

uvec4 packMean(Sum sum, vec3 normal) {
    vec3 colour = 3.0 * vec3(sum.hue.x, max(sum.level - sum.hue.x - sum.hue.y, 0.0), sum.hue.y);
    return packLight(scaled(Light(colour, sum.gradient - normal * dot(sum.gradient, normal), sum.variance), 1.0 / sum.weight));
}

void main() {
    ivec2 cell;
    if (!dequeue(QUEUE_SURFACES, cell)) return;
    int index = gridIndex(cell);
    Site here = siteOf(surfaces[index], view.lens);
    WorkLight own = source[index];

    Sum lamps = sumOf(own.lamps), ambient = sumOf(own.ambient);
    float clean = CLEAN * (lamps.level + ambient.level);
    [[unroll]] for (int i = 0; i < 9; i++) {
        if (i == 4) continue;
        ivec2 offset = ivec2(i % 3, i / 3) - 1, tap = cell + offset * sampling.stride;
        int at = gridIndex(clampToGrid(tap));
        float kernel = offset.x != 0 && offset.y != 0 ? 0.4 : 0.65;
        Site other = siteOf(surfaces[at], view.lens);
        vec3 apart = (other.position - here.position) / (REACH * footprint(here.depth));
        float weight = inGrid(tap) ? kernel * likeness(here, other, float(sampling.stride)) / (1.0 + dot(apart, apart)) : 0.0;
        WorkLight light = source[other.object == OBJECT_SKY ? index : at];
        addTap(lamps, own.lamps, light.lamps, here.normal, weight, TOLERANCE.x, clean);
        addTap(ambient, own.ambient, light.ambient, here.normal, weight, TOLERANCE.y, clean);
    }
    target[index] = WorkLight(packMean(lamps, here.normal), packMean(ambient, here.normal));
}
