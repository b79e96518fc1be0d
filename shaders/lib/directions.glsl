// Turns points of the unit square into directions.
#ifndef LIB_DIRECTIONS
#define LIB_DIRECTIONS
#include "lib/prelude.glsl"

// The direction at a polar angle from an axis, and a share of a turn around it.
// The basis is that of Duff et al., with its seam below the horizon's plane.
vec3 aroundAxis(vec3 axis, float cosine, float sine, float turn) {
    float s = axis.y >= 0.0 ? 1.0 : -1.0, a = -1.0 / (s + axis.y), b = axis.x * axis.z * a;
    vec3 tangent = vec3(1.0 + s * axis.x * axis.x * a, -s * axis.x, s * b);
    vec3 bitangent = vec3(b, -axis.z, s + axis.z * axis.z * a);
    float angle = 2.0 * PI * turn;
    return axis * cosine + (tangent * cos(angle) + bitangent * sin(angle)) * sine;
}

// With density cos/π about a normal.
vec3 cosineDirection(vec3 normal, vec2 u) {
    return aroundAxis(normal, sqrt(1.0 - u.x), sqrt(u.x), u.y);
}

// Uniform in a cone. Its opening is one minus the cosine of its half angle,
// which keeps narrow cones exact.
vec3 coneDirection(vec3 axis, float opening, vec2 u) {
    float drop = opening * u.x;
    return aroundAxis(axis, 1.0 - drop, sqrt(drop * (2.0 - drop)), u.y);
}

#endif
