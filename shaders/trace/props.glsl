// Rays against the props, through a two-level BVH: one tree over the instances,
// and one over the triangles of each level of detail of each model.
//
// Nodes, pairs of triangles and instances are records of one size. So each step of
// each ray is one fetch that depends on no other, whatever its neighbours are at.
#ifndef TRACE_PROPS
#define TRACE_PROPS
#include "layout/records.glsl"
#include "lib/maps.glsl"
#include "trace/steps.glsl"

layout(binding = PROPS_BINDING + 3) readonly buffer RecordBlock { uvec4 recordWords[]; };

struct PropHit {
    float t;
    int instance; // -1 for a miss
    uint triangle;
};

// A Record, in the four fetches that it takes.
struct Fetched {
    uvec4 x, y, z, rest;
};

// Widens a box by more than the slab test rounds, so that none is missed by a hair.
const float SLAB_SLACK = 1.000001;

// A queue is a node's link, with the children that a ray has yet to visit in its low
// ORDER_BITS, the next lowest. Each is its number plus WAITING.
const uint CHILD_BITS = 3u, WAITING = 4u, ORDER = (1u << ORDER_BITS) - 1u;

void clipToSlabs(uvec4 slabs, float start, float inv, inout vec4 near, inout vec4 far) {
    vec4 middle = uintBitsToFloat(slabs) * inv + start * inv, radius = uintBitsToFloat(slabs << 16);
    near = max(near, middle - radius * abs(inv));
    far = min(far, middle + radius * abs(inv));
}

// The children of a node that a ray enters before `end`, as a queue has them:
// the nearest first, if they are to be sorted.
uint enterNode(Fetched node, vec3 origin, vec3 inv, float end, bool sorted) {
    vec3 start = uintBitsToFloat(node.rest.xyz) - origin;
    vec4 near = vec4(0), far = vec4(end);
    clipToSlabs(node.x, start.x, inv.x, near, far);
    clipToSlabs(node.y, start.y, inv.y, near, far);
    clipToSlabs(node.z, start.z, inv.z, near, far);
    bvec4 entered = lessThanEqual(near, far * SLAB_SLACK);
    if (!sorted) {
        uint order = 0u;
        [[unroll]] for (uint i = 0u; i < 4u; i++) order = entered[i] ? (order << CHILD_BITS) + (WAITING + i) : order;
        return order;
    }
    const uint child = (1u << CHILD_BITS) - 1u, distance = 0x7fffffffu & ~child;
    uvec4 keys = floatBitsToUint(near) & distance | uvec4(0, 1, 2, 3) + WAITING;
    keys = mix(uvec4(distance), keys, entered);
    keys = uvec4(min(keys.xy, keys.zw), max(keys.xy, keys.zw));
    keys = uvec4(min(keys.xz, keys.yw), max(keys.xz, keys.yw));
    keys = uvec4(keys.x, min(keys.y, keys.z), max(keys.y, keys.z), keys.w) & child;
    return keys.x + (keys.y << CHILD_BITS) + (keys.z << 2u * CHILD_BITS) + (keys.w << 3u * CHILD_BITS);
}

// The parameter at which a ray meets either side of a triangle, or 0, from the
// weights and the depths of its corners.
float crossing(vec3 w, vec3 depths) {
    float sum = w.x + w.y + w.z;
    bool outside = min(w.x, min(w.y, w.z)) < 0.0 && max(w.x, max(w.y, w.z)) > 0.0;
    return outside || sum == 0.0 ? 0.0 : dot(w, depths) / sum;
}

// The same for both triangles of a pair. Triangles that share an edge work out the
// same two products for it, so if one says outside the other says inside, and no ray
// slips between them. A shadow ray also passes through glass.
vec2 meetPair(Fetched pair, vec3 origin, vec3 dir, float load, bool shadow) {
    precise vec4 y = uintBitsToFloat(pair.y);
    if (load < 1.0) y -= vec4(ivec4(pair.rest.xxyy << uvec4(16, 0, 16, 0)) >> 16) * sinking(load);
    precise vec4 px = uintBitsToFloat(pair.x) - origin.x, py = y - origin.y, pz = uintBitsToFloat(pair.z) - origin.z;

    // The corners in a frame in which the ray is the third axis.
    vec3 across = abs(dir.x) > abs(dir.z) ? vec3(-dir.y, dir.x, 0.0) : vec3(0.0, -dir.z, dir.y);
    precise vec3 up = dir.yzx * across.zxy - dir.zxy * across.yzx;
    precise vec4 u = fma(px, across.xxxx, fma(py, across.yyyy, pz * across.z));
    precise vec4 v = fma(px, up.xxxx, fma(py, up.yyyy, pz * up.z));
    vec4 depths = px * dir.x + py * dir.y + pz * dir.z;
    precise vec3 w = u.yzx * v.zxy - v.yzx * u.zxy;
    precise vec2 beyond = u.zw * v.wy - v.zw * u.wy;
    vec2 t = vec2(crossing(w, depths.xyz), crossing(vec3(beyond, w.x), depths.yzw)) / dot(dir, dir);

    uvec4 tagged = pair.rest.zzzz;
    if (melted(tagged, load)) return vec2(0);
    if (hasHoles(tagged, shadow) && t.x > 0.0 && !isSolid(propTriangles[pair.rest.w >> RECORD_KIND_BITS], w / (w.x + w.y + w.z), shadow)) return vec2(0);
    return t;
}

// A triangle under a root and before `end`: the nearest, unless all are beyond `exact`.
// A shadow ray has an `exact` of 0. With `before`, props that move are where they were
// on the previous frame. `sorted` changes only the speed, and should be a constant.
PropHit traceProps(uint root, vec3 origin, vec3 dir, float end, float exact, bool before, bool sorted) {
    PropHit hit = PropHit(end, -1, 0u);
    uint stack[TRACE_STACK];
    stack[0] = 0u;
    uint next = root + uint(before), queue = 0u;
    int depth = 1, instance = -1, outerDepth = 0; // the last is that at which the ray entered the instance
    vec3 outerOrigin = origin - fromPlace(propSet.anchor), outerInv = inverseDirection(dir);
    vec3 o = outerOrigin, d = dir, inv = outerInv;
    float load = 1.0;

    for (bool going = end > 0.0; going;) {
        COUNT(STEP_RECORD);
        Fetched r = Fetched(recordWords[4u * next], recordWords[4u * next + 1u], recordWords[4u * next + 2u], recordWords[4u * next + 3u]);
        uint kind = r.rest.w & RECORD_KIND, entered = 0u;
        if (kind == RECORD_NODE) {
            entered = enterNode(r, o, inv, end, sorted);
            next = (r.rest.w >> ORDER_BITS) + entered % WAITING;
        } else if (kind == RECORD_PAIR) {
            COUNT(STEP_PAIR);
            vec2 t = meetPair(r, o, d, load, exact == 0.0);
            bool second = t.y > 0.0 && (t.y < t.x || !(t.x > 0.0));
            float nearer = second ? t.y : t.x;
            if (nearer > 0.0 && nearer < end) {
                hit = PropHit(nearer, instance, second ? r.rest.z & MATERIAL_BITS : r.rest.w >> RECORD_KIND_BITS);
                end = min(nearer, exact);
            }
        } else {
            COUNT(STEP_INSTANCE);
            mat3 rows = mat3(uintBitsToFloat(r.x.xyz), uintBitsToFloat(r.y.xyz), uintBitsToFloat(r.z.xyz));
            o = (origin - fromPlace(ivec3(r.x.w, r.y.w, r.z.w))) * rows, d = dir * rows, inv = inverseDirection(d);
            instance = int(r.rest.w >> RECORD_KIND_BITS), load = uintBitsToFloat(r.rest.y);
            next = r.rest.x, entered = WAITING, outerDepth = depth + int((queue & WAITING) != 0u);
        }

        bool waiting = (queue & WAITING) != 0u;
        if (entered != 0u) {
            if (waiting) stack[depth++] = queue;
            queue = r.rest.w & ~ORDER | entered >> CHILD_BITS;
        } else {
            if (!waiting) {
                if (depth == outerDepth) o = outerOrigin, inv = outerInv;
                queue = stack[--depth];
            }
            going = queue != 0u && end > 0.0;
            next = (queue >> ORDER_BITS) + queue % WAITING;
            queue = queue & ~ORDER | (queue & ORDER) >> CHILD_BITS;
        }
    }
    return hit;
}

PropHit traceProps(vec3 origin, vec3 dir, float end, float exact, bool before) {
    return traceProps(ROOT_ALL, origin, dir, end, exact, before, true);
}

#endif
