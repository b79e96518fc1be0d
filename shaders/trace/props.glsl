// Rays against the props, through a two-level BVH: one tree over the instances,
// and one over the triangles of each level of detail of each model.
#ifndef TRACE_PROPS
#define TRACE_PROPS
#include "lib/maps.glsl"
#include "trace/steps.glsl"

struct PropHit {
    float t;
    int instance; // -1 for a miss
    uint triangle;
};

// On the stack, where the ray comes back out of an instance.
const int LEAVE_INSTANCE = NO_NODE - 1;

bool isLeaf(int reference) { return reference < 0 && reference != NO_NODE && reference != LEAVE_INSTANCE; }

// Widens a box by more than the slab test rounds, so that none is missed by a hair.
const float SLAB_SLACK = 1.000001;

const int NODES_AT_ONCE = 3;
const uint MISSED = ~0u;

// A ray as boxes want it: a plane at x is met at x * inv + offset.
struct Slopes {
    vec3 inv, offset;
};

Slopes slopesOf(vec3 origin, vec3 dir) {
    vec3 inv = inverseDirection(dir);
    return Slopes(inv, -origin * inv);
}

// Which children a ray enters before `end`, and where.
bvec4 crossChildren(PropNode node, Slopes ray, float end, out vec4 near) {
    vec4 far = vec4(end);
    near = vec4(0);
    [[unroll]] for (int axis = 0; axis < 3; axis++) {
        vec4 middle = node.centre[axis] * ray.inv[axis] + ray.offset[axis];
        near = max(near, middle - node.radius[axis] * abs(ray.inv[axis]));
        far = min(far, middle + node.radius[axis] * abs(ray.inv[axis]));
    }
    return lessThanEqual(near, far * SLAB_SLACK);
}

// The children that it enters, nearest first. Each is the bits of its distance
// with its number in the lowest two, or MISSED.
uvec4 sortChildren(bvec4 entered, vec4 near) {
    uvec4 keys = mix(uvec4(MISSED), floatBitsToUint(near) & 0x7ffffffcu | uvec4(0, 1, 2, 3), entered);
    keys = uvec4(min(keys.xy, keys.zw), max(keys.xy, keys.zw));
    keys = uvec4(min(keys.xz, keys.yw), max(keys.xz, keys.yw));
    return uvec4(keys.x, min(keys.y, keys.z), max(keys.y, keys.z), keys.w);
}

int childOf(ivec4 children, uint key) {
    ivec2 pair = (key & 2u) == 0u ? children.xy : children.zw;
    return (key & 1u) == 0u ? pair.x : pair.y;
}

// Rows that take a point to a frame in which the ray is the z axis, and z its parameter.
mat3 alongRay(vec3 dir) {
    vec3 across = abs(dir.x) > abs(dir.z) ? vec3(-dir.y, dir.x, 0.0) : vec3(0.0, -dir.z, dir.y);
    return mat3(across, cross(dir, across), dir / dot(dir, dir));
}

vec3 seenAlong(mat3 frame, vec3 origin, uint vertex, float load) {
    precise vec3 p = ladenVertex(vertex, load) - origin;
    mat3 rows = transpose(frame);
    precise vec3 seen = fma(p.xxx, rows[0], fma(p.yyy, rows[1], p.z * rows[2]));
    return seen;
}

// The parameter at which a ray meets either side of a triangle, or 0. Triangles
// that share an edge work out the same two products for it, so if one says
// outside the other says inside, and no ray slips between them.
// A shadow ray also passes through glass.
float meetTriangle(mat3 frame, vec3 origin, uint triangle, float load, bool shadow) {
    uvec4 corners = propTriangles[triangle];
    if (melted(corners, load)) return 0.0;
    vec3 a = seenAlong(frame, origin, corners.x, load), b = seenAlong(frame, origin, corners.y, load);
    vec3 c = seenAlong(frame, origin, corners.z, load);
    precise vec3 w = vec3(b.x, c.x, a.x) * vec3(c.y, a.y, b.y) - vec3(b.y, c.y, a.y) * vec3(c.x, a.x, b.x);
    float sum = w.x + w.y + w.z;
    if ((min(w.x, min(w.y, w.z)) < 0.0 && max(w.x, max(w.y, w.z)) > 0.0) || sum == 0.0) return 0.0;
    if (hasHoles(corners, shadow) && !isSolid(corners, w / sum, shadow)) return 0.0;
    return dot(w, vec3(a.z, b.z, c.z)) / sum;
}

// A triangle under a root and before `end`: the nearest, unless all are beyond `exact`. A shadow
// ray has an `exact` of 0. With `before`, props that move are where they were on
// the previous frame.
PropHit traceProps(int root, vec3 origin, vec3 dir, float end, float exact, bool before) {
    PropHit hit = PropHit(end, -1, 0u);
    int stack[TRACE_STACK];
    stack[0] = NO_NODE;
    int depth = 1, next = end > 0.0 ? root : NO_NODE, instance = -1;
    vec3 o, d;
    Slopes outside = slopesOf(origin - fromPlace(propSet.anchor), dir), slopes = outside;

    while (next != NO_NODE) {
        // Only a few nodes at a time, or rays that have found a leaf wait too long for the rest.
        for (int turn = 0; turn < NODES_AT_ONCE && next >= 0; turn++) {
            COUNT(STEP_NODE);
            PropNode node = propNodes[next];
            vec4 near;
            bvec4 entered = crossChildren(node, slopes, end, near);
            uvec4 keys = sortChildren(entered, near);
            [[unroll]] for (int i = 3; i > 0; i--) {
                if (keys[i] != MISSED) stack[depth++] = childOf(node.children, keys[i]);
            }
            next = keys.x != MISSED ? childOf(node.children, keys.x) : stack[--depth];
        }
        if (instance >= 0 && isLeaf(next)) {
            mat3 frame = alongRay(d);
            float load = snowLoad(instance);
            uint first = uint(~next) >> LEAF_BITS, last = first + (uint(~next) & ((1u << LEAF_BITS) - 1u));
            for (uint triangle = first; triangle <= last; triangle++) {
                COUNT(STEP_TRIANGLE);
                float t = meetTriangle(frame, o, triangle, load, exact == 0.0);
                if (t > 0.0 && t < end) hit = PropHit(t, instance, triangle), end = min(t, exact);
            }
            next = end == 0.0 ? NO_NODE : stack[--depth];
        }
        if (next == LEAVE_INSTANCE) instance = -1, slopes = outside, next = stack[--depth];
        if (instance < 0 && isLeaf(next)) {
            COUNT(STEP_INSTANCE);
            instance = ~next;
            int pose = before ? instanceBefore(instance) : instance;
            o = toModel(pose, origin), d = directionToModel(pose, dir), slopes = slopesOf(o, d);
            stack[depth++] = LEAVE_INSTANCE;
            next = lodWithin(instances[instance].model, ldexp(allowedError(instance), int(propLoad.bias))).root;
        }
    }
    return hit;
}

PropHit traceProps(vec3 origin, vec3 dir, float end, float exact, bool before) {
    return traceProps(propSet.root, origin, dir, end, exact, before);
}

#endif
