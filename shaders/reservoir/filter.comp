// One invocation takes one à-trous step for a work pixel: a 3×3 mean over like
// surfaces, as far as noise can explain the difference in their light.
#version 460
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

void main() {
    ivec2 cell = ivec2(gl_GlobalInvocationID.xy);
    if (!inGrid(cell)) return;
    int index = gridIndex(cell);
    Site here = siteOf(surfaces[index], view.lens);
    WorkLight own = source[index];
    if (here.object == OBJECT_SKY) {
        target[index] = own;
        return;
    }

    Light lamps = unpackLight(own.lamps), ambient = unpackLight(own.ambient);
    vec2 level = vec2(brightness(lamps.colour), brightness(ambient.colour));
    vec2 variance = vec2(lamps.variance, ambient.variance), total = vec2(1);
    float clean = CLEAN * (level.x + level.y);

    [[unroll]] for (int i = 0; i < 9; i++) {
        if (i == 4) continue;
        ivec2 offset = ivec2(i % 3, i / 3) - 1, tap = cell + offset * sampling.stride;
        int at = gridIndex(clampToGrid(tap));
        float kernel = offset.x != 0 && offset.y != 0 ? 0.4 : 0.65;
        Site other = siteOf(surfaces[at], view.lens);
        vec3 apart = (other.position - here.position) / (REACH * footprint(here.depth));
        float alike = inGrid(tap) ? likeness(here, other, float(sampling.stride)) / (1.0 + dot(apart, apart)) : 0.0;
        Light tapLamps = turned(unpackLight(source[at].lamps), here.normal);
        Light tapAmbient = turned(unpackLight(source[at].ambient), here.normal);

        // Both pixels' noise counts, so the weight is the same either way and a
        // rare bright sample spreads its energy instead of losing it.
        vec2 noise = variance + vec2(tapLamps.variance, tapAmbient.variance) + 1e-30;
        vec2 difference = vec2(brightness(tapLamps.colour), brightness(tapAmbient.colour)) - level;
        vec2 weight = kernel * alike * exp2(-abs(difference) * inversesqrt(noise) / TOLERANCE) * noise / (noise + clean * clean);
        addLight(lamps, tapLamps, weight.x);
        addLight(ambient, tapAmbient, weight.y);
        total += weight;
    }
    target[index] = WorkLight(packLight(scaled(lamps, 1.0 / total.x)), packLight(scaled(ambient, 1.0 / total.y)));
}
