// Where each flake is. That follows from its cell, the seed and the time alone.
#ifndef FLAKES_FLAKE_GLSL
#define FLAKES_FLAKE_GLSL
#include "layout/flakes.glsl"
#include "lib/random.glsl"
#include "lib/view.glsl"

layout(binding = 0) uniform FlurryBlock { Flurry flurry; };

const int LAYER_CELLS = FLAKE_SIDE * FLAKE_SIDE * FLAKE_SIDE;

struct Flake {
    vec3 position;
    vec3 velocity;
    float radius;
    float opacity; // 0 if it is out of range
    float tilt;    // of its face, as an angle that turns as it flutters
};

// From the cell that the eye is in.
ivec3 cellOffset(int index) {
    return ivec3(index, index / FLAKE_SIDE, index / (FLAKE_SIDE * FLAKE_SIDE)) % FLAKE_SIDE - FLAKE_SIDE / 2;
}

vec3 cellCentre(int index) {
    int number = index / LAYER_CELLS;
    return (vec3(cellOffset(index)) + 0.5 - flurry.layers[number].within) * flurry.layers[number].pitch;
}

uvec3 cellLuck(int index) {
    int number = index / LAYER_CELLS;
    return hash3(uvec3(flurry.layers[number].cell + cellOffset(index)) + hashU(view.seed + 0x9e3779b9u * uint(number)));
}

bool isFilled(int index) { return unitFloat(hash3(cellLuck(index)).y) < flurry.filled; }

// Flakes fade out at this distance, before their cells leave those that are visited.
float flakeRange(float pitch) { return float(FLAKE_SIDE / 2 - 2) * pitch; }

Flake flakeIn(int index) {
    // In metres: of the flutter, of flakes, and where they fade before they fill the lens.
    const vec3 sway = vec3(0.11, 0.06, 0.11);
    const float smallest = 0.0013, largest = 0.0042, nearest = 0.25;

    FlakeLayer layer = flurry.layers[index / LAYER_CELLS];
    uvec3 place = cellLuck(index), kind = hash3(place);
    vec4 traits = unpackUnorm4x8(kind.x);

    // Whole turns in a cycle, from 0.2 to 0.7 Hz, so that nothing jumps as the phase wraps.
    vec3 turns = floor(12.0 + 32.0 * traits.xyz);
    vec3 angle = 2.0 * PI * (fract(turns * flurry.phase + unpackUnorm4x8(kind.z).xyz) - 0.5);
    Flake f;
    f.position = cellCentre(index) + (vec3(place >> 8u) / 16777216.0 - 0.5) * layer.pitch + sway * sin(angle);
    f.velocity = layer.velocity + sway * cos(angle) * turns * (2.0 * PI / FLAKE_CYCLE);
    f.tilt = 3.0 * angle.x + 2.0 * angle.z;

    float range = flakeRange(layer.pitch), dist = length(f.position);
    f.opacity = smoothstep(nearest, 2.0 * nearest, dist) * (1.0 - smoothstep(0.6 * range, range, dist));
    // Far flakes are fewer than they should be, so each stands for several.
    f.radius = mix(smallest, largest, traits.w * traits.w) * sqrt(1.0 + dist / 2.5);
    return f;
}

#endif
