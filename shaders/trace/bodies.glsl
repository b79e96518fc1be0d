// Rays against the bodies, through the tree over their parts.
#ifndef TRACE_BODIES
#define TRACE_BODIES
#include "lib/bodies.glsl"
#include "trace/steps.glsl"

struct BodyHit {
    float t;
    int index; // -1 for a miss
    uint face;
};

// Whether a ray, from the tree's anchor, crosses a node's box between start and end.
bool crossesNode(BodyNode node, vec3 o, vec3 inv, float start, float end) {
    vec3 a = (node.low - o) * inv, b = (node.high - o) * inv;
    vec3 near = min(a, b), far = max(a, b);
    return max(max(near.x, near.y), max(near.z, start)) <= min(min(far.x, far.y), min(far.z, end));
}

// The nearest part that a ray enters between start and end, or with `anyHit`
// the first one found. A ray that starts inside a part leaves it unhindered.
// With `before`, bodies have the poses of the previous frame.
// With `movers`, those that stand still are left out.
BodyHit traceBodies(vec3 origin, vec3 dir, float start, float end, bool anyHit, bool before, bool movers) {
    vec3 inv = inverseDirection(dir), o = origin - fromPlace(bodySet.anchor);
    int count = end > start ? bodySet.solidNodes : 0, met = -1;
    for (int i = movers ? bodySet.stillNodes : 0; i < count;) {
        // Boxes in a loop of their own, so that a group's rays test their parts together.
        // As a do-while, lavapipe gives rays that leave it early their neighbours' later values.
        int part = -1;
        while (part < 0 && i < count) {
            COUNT(STEP_BODY);
            BodyNode node = bodyNodes[i];
            bool crosses = crossesNode(node, o, inv, start, end);
            i = crosses ? i + 1 : node.skip;
            part = crosses ? node.leaf : -1;
        }
        if (part < 0) break;
        COUNT(STEP_PART);
        float enter = partSpan(part, origin, dir, before).x;
        if (enter > start && enter < min(end, ENDLESS)) {
            end = enter;
            met = part;
            if (anyHit) break;
        }
    }
    if (met < 0) return BodyHit(end, -1, 0u);
    uint name = parts[met].name;
    return BodyHit(end, int(name >> FACE_BITS), name & ((1u << FACE_BITS) - 1u));
}

BodyHit traceBodies(vec3 origin, vec3 dir, float start, float end, bool anyHit, bool before) {
    return traceBodies(origin, dir, start, end, anyHit, before, false);
}

BodyHit traceBodies(vec3 origin, vec3 dir, float start, float end, bool anyHit) {
    return traceBodies(origin, dir, start, end, anyHit, false, false);
}

#endif
