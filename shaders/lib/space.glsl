// Rotations and directions.
#ifndef LIB_SPACE
#define LIB_SPACE

vec3 rotate(vec4 q, vec3 v) {
    return v + 2.0 * cross(q.xyz, cross(q.xyz, v) + q.w * v);
}

vec3 unrotate(vec4 q, vec3 v) {
    return rotate(vec4(-q.xyz, q.w), v);
}

// One over a direction, kept finite so that zero times it is no NaN.
vec3 inverseDirection(vec3 d) {
    const float least = 1e-12;
    return 1.0 / mix(d, vec3(least), lessThan(abs(d), vec3(least)));
}

#endif
