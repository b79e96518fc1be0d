// The bodies, and where a ray meets one. Drawing, shadows and rays share this.
#ifndef LIB_BODIES
#define LIB_BODIES
#include "lib/view.glsl"
#include "layout/bodies.glsl"

layout(std430, binding = BODIES_BINDING) readonly buffer BodyBlock { Body bodies[]; };
layout(std430, binding = BODIES_BINDING + 1) readonly buffer BodyTreeBlock {
    BodySet bodySet;
    BodyNode bodyNodes[];
};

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

// The stretch of a line that lies inside a body: none if enter > leave.
struct Chord {
    float enter, leave;
    uint face; // of a box, where the line enters: twice the axis, plus one if negative
};

// With `before`, the body has the pose of the previous frame.
Chord bodyChord(int index, vec3 origin, vec3 dir, bool before) {
    vec4 q = bodies[index].rotation;
    if (before) {
        q = bodies[index].rotationBefore;
        origin += bodies[index].shift;
    }
    vec3 scale = 1.0 / bodies[index].halfSize;
    vec3 o = unrotate(q, origin - fromPlace(bodies[index].centre)) * scale;
    vec3 d = unrotate(q, dir) * scale;
    if (bodies[index].shape == SHAPE_SPHERE) {
        // From the closest approach, which stays exact for far, small spheres.
        float dd = dot(d, d), closest = -dot(o, d) / dd;
        vec3 miss = o + d * closest;
        float inside = 1.0 - dot(miss, miss);
        if (inside < 0.0) return Chord(1.0, 0.0, 0u);
        float reach = sqrt(inside / dd);
        return Chord(closest - reach, closest + reach, 0u);
    }
    vec3 inv = inverseDirection(d);
    vec3 near = -o * inv - abs(inv), far = -o * inv + abs(inv);
    float enter = max(near.x, max(near.y, near.z));
    int axis = enter == near.x ? 0 : enter == near.y ? 1 : 2;
    return Chord(enter, min(far.x, min(far.y, far.z)), uint(2 * axis) + uint(d[axis] > 0.0));
}

Chord bodyChord(int index, vec3 origin, vec3 dir) {
    return bodyChord(index, origin, dir, false);
}

vec3 bodyNormal(int index, uint face, vec3 p) {
    vec4 q = bodies[index].rotation;
    if (bodies[index].shape == SHAPE_SPHERE) {
        vec3 h = bodies[index].halfSize;
        return normalize(rotate(q, unrotate(q, p - fromPlace(bodies[index].centre)) / (h * h)));
    }
    vec3 axis = vec3(equal(uvec3(face >> 1), uvec3(0, 1, 2)));
    return rotate(q, (face & 1u) != 0u ? -axis : axis);
}

// Where a point of a body was on the previous frame, in this frame's shader space.
vec3 bodyPointBefore(int index, vec3 p) {
    if (bodies[index].moving == 0u) return p;
    vec3 centre = fromPlace(bodies[index].centre);
    vec3 local = unrotate(bodies[index].rotation, p - centre);
    return centre - bodies[index].shift + rotate(bodies[index].rotationBefore, local);
}

#endif
