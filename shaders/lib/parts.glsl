// The convex parts that bodies are made of: each one's distance function, and
// the closed form of where a line crosses its zero.
#ifndef LIB_PARTS
#define LIB_PARTS
#include "lib/space.glsl"
#include "lib/view.glsl"
#include "layout/bodies.glsl"

layout(std430, binding = BODIES_BINDING + 2) readonly buffer PartBlock { Part parts[]; };

// A part's pose, as the rows of an affine map: vec4(offset from its centre, 1) * rows.
mat3x4 partRows(int part, bool before) {
    int row = before ? 3 : 0;
    return mat3x4(parts[part].rows[row], parts[part].rows[row + 1], parts[part].rows[row + 2]);
}

// The outward direction and the signed distance at a point of a part's own space.
vec4 ownField(int part, vec3 p) {
    vec4 wall = parts[part].wall;
    if (parts[part].kind == PART_BOX) {
        vec3 q = abs(p) - wall.xwy;
        float most = max(q.x, max(q.y, q.z));
        vec3 n = most > 0.0 ? normalize(max(q, 0.0)) : q.x == most ? vec3(1, 0, 0) : q.y == most ? vec3(0, 1, 0) : vec3(0, 0, 1);
        return vec4(mix(n, -n, lessThan(p, vec3(0))), dot(n, q));
    }
    // In the half plane through the axis: x outwards, y up.
    vec2 q = vec2(length(p.xz), p.y), n = normalize(vec2(1.0, -wall.y));
    float dist = dot(n, q) - n.x * wall.x, footY = q.y - n.y * dist;
    bool upper = footY > wall.w, past = upper || footY < wall.z;
    if (parts[part].kind == PART_ROUND_CONE) {
        vec3 ends = parts[part].ends;
        vec2 from = q - vec2(0.0, upper ? ends.x : -ends.x);
        if (past) {
            n = normalize(from + vec2(1e-12, 0.0));
            dist = length(from) - (upper ? ends.z : ends.y);
        }
    } else {
        float y = q.y > 0.0 ? wall.w : wall.z, beyond = abs(q.y) - wall.w;
        vec2 fromRim = q - vec2(wall.x + wall.y * y, y);
        if (past && fromRim.x > 0.0 && max(dist, beyond) > 1e-6) {
            n = normalize(fromRim);
            dist = length(fromRim);
        } else if (beyond > dist || (beyond > 0.0 && fromRim.x <= 0.0)) {
            n = vec2(0.0, sign(y));
            dist = beyond;
        }
    }
    vec2 outwards = q.x > 0.0 ? p.xz / q.x : vec2(1, 0);
    return vec4(outwards.x * n.x, n.y, outwards.y * n.x, dist);
}

// The same in shader space. For a stretched part the distance is that to a
// tangent plane: exact at the surface, and never too great outside it.
vec4 partField(int part, vec3 p, bool before) {
    mat3x4 rows = partRows(part, before);
    vec4 own = ownField(part, vec4(p - fromPlace(parts[part].centre), 1.0) * rows);
    vec3 gradient = mat3(rows) * own.xyz;
    return vec4(gradient, own.w) * inversesqrt(dot(gradient, gradient));
}

// A span is the stretch of a line inside something: none if x > y.
const float ENDLESS = 1e30;
const vec2 NO_SPAN = vec2(ENDLESS, -ENDLESS);

vec2 sphereSpan(vec3 o, vec3 d, float radius) {
    // From the closest approach, which stays exact for far, small spheres.
    float perLength = 1.0 / dot(d, d), closest = -dot(o, d) * perLength;
    vec3 miss = o + d * closest;
    float inside = radius * radius - dot(miss, miss);
    return inside > 0.0 ? closest + vec2(-1, 1) * sqrt(inside * perLength) : NO_SPAN;
}

// Inside the endless cone about Y whose radius is wall.x + wall.y * y.
vec2 coneSpan(vec3 o, vec3 d, vec2 wall) {
    float radius = wall.x + wall.y * o.y, growth = wall.y * d.y;
    float a = dot(d.xz, d.xz) - growth * growth, b = dot(o.xz, d.xz) - growth * radius;
    float c = dot(o.xz, o.xz) - radius * radius;
    if (abs(a) < 1e-14) a = 1e-14;
    float square = b * b - a * c, root = sqrt(max(square, 1e-30)), q = b > 0.0 ? -b - root : root - b;
    vec2 roots = vec2(min(q / a, c / q), max(q / a, c / q));
    // A line steeper than the wall crosses it once, and then its mirror image.
    if (a < 0.0) return growth > 0.0 ? vec2(roots.y, ENDLESS) : vec2(-ENDLESS, roots.x);
    return square > 0.0 ? roots : NO_SPAN;
}

vec2 ownSpan(uint kind, vec4 wall, vec3 ends, vec3 o, vec3 d) {
    vec3 inv = inverseDirection(d);
    vec3 a = (vec3(-wall.x, wall.z, -wall.y) - o) * inv, b = (wall.xwy - o) * inv;
    vec3 near = min(a, b), far = max(a, b);
    // Nor may the cone's squares lose a far, small part.
    float closest = -dot(o, d) / dot(d, d);
    vec2 span = kind == PART_BOX ? vec2(max(near.x, near.z), min(far.x, far.z)) : closest + coneSpan(o + d * closest, d, wall.xy);
    span = vec2(max(span.x, near.y), min(span.y, far.y));
    if (span.x > span.y) span = NO_SPAN;
    if (kind != PART_ROUND_CONE) return span;
    vec2 lower = sphereSpan(o + vec3(0, ends.x, 0), d, ends.y), upper = sphereSpan(o - vec3(0, ends.x, 0), d, ends.z);
    return vec2(min(span.x, min(lower.x, upper.x)), max(span.y, max(lower.y, upper.y)));
}

// Where a line in shader space is inside a part.
vec2 partSpan(int part, vec3 origin, vec3 dir, bool before) {
    mat3x4 rows = partRows(part, before);
    vec3 o = vec4(origin - fromPlace(parts[part].centre), 1.0) * rows;
    return ownSpan(parts[part].kind, parts[part].wall, parts[part].ends, o, dir * mat3(rows));
}

#endif
