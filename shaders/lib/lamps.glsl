// The manifest of lamps, and the light that one sends to a point.
#ifndef LIB_LAMPS
#define LIB_LAMPS
#include "layout/lamps.glsl"
#include "lib/directions.glsl"
#include "lib/view.glsl"

layout(std430, binding = LAMPS_BINDING) readonly buffer LampBlock {
    LampSet lampSet;
    Lamp lamps[];
};

// A lamp grows no brighter inside this distance, in metres.
const float LAMP_NEAREST = 0.01;

// Shadow rays stop this far short, so that what a lamp lies on does not hide it.
const float LAMP_CLEARANCE = 0.005;

struct LampRay {
    vec3 dir;
    float dist;
    vec3 light; // unshadowed, as the radiance of a white surface, in cd/m²
};

// The ray to a coordinate of a lamp. Its light, averaged over the unit square,
// is the lamp's. A sphere has radiance I/(πr²) all over the cone that it fills,
// and a point is the limit of that.
LampRay lampRay(uint index, vec2 coordinate, vec3 position, vec3 normal) {
    Lamp lamp = lamps[index];
    vec3 to = fromPlace(lamp.place) - position;
    float dist = length(to), apart = max(dist, max(lamp.radius, LAMP_NEAREST));
    vec3 axis = dist > 0.0 ? to / dist : normal;
    float sine = lamp.radius / apart, cosine = sqrt(saturate(1.0 - sine * sine));
    float opening = sine * sine / (1.0 + cosine), drop = opening * coordinate.x;
    vec3 dir = coneDirection(axis, opening, coordinate);
    float reach = dist * (1.0 - drop - sqrt(max(sine * sine - drop * (2.0 - drop), 0.0)));
    float falloff = 2.0 / ((1.0 + cosine) * apart * apart);
    return LampRay(dir, max(reach - LAMP_CLEARANCE, 0.0), lamp.intensity * (falloff * max(dot(normal, dir), 0.0) / PI));
}

// A quick guess at a lamp's light, up to a constant factor. It is positive
// wherever any part of the lamp is above the surface's horizon.
float lampGuess(Lamp lamp, vec3 position, vec3 normal) {
    vec3 to = fromPlace(lamp.place) - position;
    float nearest = max(lamp.radius, LAMP_NEAREST);
    float closeness = inversesqrt(max(dot(to, to), nearest * nearest));
    float height = dot(normal, to);
    return dot(lamp.intensity, vec3(1)) * max(max(height, 0.5 * (height + lamp.radius)), 0.0) * closeness * closeness * closeness;
}

#endif
