// The manifest of producers, and quick guesses at their light.
#ifndef LIB_LAMPS
#define LIB_LAMPS
#include "layout/lamps.glsl"
#include "lib/switches.glsl"
#include "lib/view.glsl"

#ifndef MANIFEST_ACCESS
#define MANIFEST_ACCESS readonly
#endif
layout(std430, binding = LAMPS_BINDING) MANIFEST_ACCESS buffer ManifestBlock {
    Manifest manifest;
    Producer producers[];
};
layout(std430, binding = LAMPS_BINDING + 1) readonly buffer GridBlock {
    LightGrid lightGrid;
    int gridWords[];
};

// A lamp grows no brighter inside this distance, in metres.
const float LAMP_NEAREST = 0.01;

// Shadow rays stop this far short, so that what a lamp lies on does not hide it.
const float LAMP_CLEARANCE = 0.005;

// What samples are chosen by: near to luminance, but it starves no colour.
float worth(vec3 colour) { return dot(colour, vec3(0.25, 0.6, 0.15)); }

// A corner of an emissive triangle, in its model's space.
vec3 emissiveCorner(uint producer, int corner) {
    int word = producers[producer].detail + 3 * corner;
    return intBitsToFloat(ivec3(gridWords[word], gridWords[word + 1], gridWords[word + 2]));
}

// The share of its intensity that a producer sends in a direction. A spot's rim
// fades evenly to both sides of its cone, which keeps its lumens.
float beam(uint producer, vec3 outwards) {
    const float softness = 0.1;
    float cone = producers[producer].cone;
    vec3 axis = producers[producer].axis, chord = outwards - axis;
    float rim = max(softness * min(cone, 2.0 - cone), 1e-12);
    float spot = 1.0 - smoothstep(-rim, rim, 0.5 * dot(chord, chord) - cone);
    // That of a model's spot fades inside its cone, by glTF's rule.
    float penumbra = IMPORTS ? unpackHalf2x16(producers[producer].fade).y * cone : 0.0;
    if (penumbra > 0.0) {
        spot = saturate((cone - 0.5 * dot(chord, chord)) / penumbra);
        spot *= spot;
    }
    return cone == 0.0 ? 1.0 : cone < 0.0 ? max(dot(outwards, axis), 0.0) : spot;
}

// The share of a lamp's light that its range leaves at a squared distance, by glTF's rule.
float withinRange(uint producer, float squared) {
    float range = IMPORTS ? unpackHalf2x16(producers[producer].fade).x : 0.0, share = squared / max(range * range, 1e-12);
    return range > 0.0 ? saturate(1.0 - share * share) : 1.0;
}

// A guess at a producer's light, up to a constant factor. It is positive
// wherever any of that light reaches the surface.
float lampGuess(uint producer, vec3 position, vec3 normal) {
    vec3 to = fromPlace(producers[producer].place) - position;
    float radius = producers[producer].radius, nearest = max(radius, LAMP_NEAREST);
    float squared = max(dot(to, to), 1e-12), closeness = inversesqrt(max(squared, nearest * nearest));
    float height = dot(normal, to), facing = max(max(height, 0.5 * (height + radius)), 0.0) * closeness;
    return worth(producers[producer].intensity) * beam(producer, -to * inversesqrt(squared)) * withinRange(producer, squared) * facing * closeness * closeness;
}

#endif
