// Rays against the bodies, through their tree.
#ifndef TRACE_BODIES
#define TRACE_BODIES
#include "lib/bodies.glsl"

struct BodyHit {
    float t;
    int index; // -1 for a miss
    uint face;
};

// The nearest body that a ray enters between start and end, or with `anyHit`
// the first one found. A ray that starts inside a body leaves it unhindered.
// With `before`, bodies have the poses of the previous frame.
BodyHit traceBodies(vec3 origin, vec3 dir, float start, float end, bool anyHit, bool before) {
    BodyHit hit = BodyHit(end, -1, 0u);
    vec3 inv = inverseDirection(dir), o = origin - fromPlace(bodySet.anchor);
    int count = bodySet.nodes;
    for (int i = 0; i < count;) {
        BodyNode node = bodyNodes[i];
        vec3 a = (node.low - o) * inv, b = (node.high - o) * inv;
        vec3 near = min(a, b), far = max(a, b);
        if (max(max(near.x, near.y), max(near.z, start)) > min(min(far.x, far.y), min(far.z, hit.t))) {
            i = node.skip;
            continue;
        }
        i++;
        if (node.body < 0) continue;
        Chord c = bodyChord(node.body, origin, dir, before);
        if (c.enter <= c.leave && c.enter > start && c.enter < hit.t) {
            hit = BodyHit(c.enter, node.body, c.face);
            if (anyHit) break;
        }
    }
    return hit;
}

BodyHit traceBodies(vec3 origin, vec3 dir, float start, float end, bool anyHit) {
    return traceBodies(origin, dir, start, end, anyHit, false);
}

#endif
