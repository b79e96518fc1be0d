// The camera's rays against the bodies and the tubes, in the listed tiles.
#ifndef BODIES_CAMERA
#define BODIES_CAMERA
#define TILE_ACCESS readonly
#include "bodies/tiles.glsl"

layout(local_size_x = BODY_TILE, local_size_y = BODY_TILE) in;

// Where a ray from the eye enters a segment as it is drawn, or ENDLESS.
float enterSegment(int index, vec3 ray) {
    Segment s = segmentAt(index, false);
    vec3 reach = bodies[index].reach, centre = bodyCentre(index, false);
    // The point of the axis that is nearest to the ray sets the width.
    vec3 across = cross(reach, ray);
    float along = clamp(-dot(cross(centre, ray), across) / max(dot(across, across), 1e-20), -1.0, 1.0);
    float radius = drawnRadius(s, centre + reach * along), halfLength = length(reach);

    vec3 y = halfLength > 0.0 ? reach / halfLength : vec3(0, 1, 0);
    vec3 x = normalize(cross(y, abs(y.y) < 0.9 ? vec3(0, 1, 0) : vec3(1, 0, 0)));
    mat3 axes = mat3(x, y, cross(x, y));
    return ownSpan(PART_ROUND_CONE, vec4(radius, 0.0, -halfLength, halfLength), vec3(halfLength, radius, radius),
                   -centre * axes, ray * axes).x;
}

// Over a flat Earth a pixel's ray bends upwards. This is its chord to a depth.
vec3 rayTo(vec2 point, float depth) {
    vec3 ray = rayThrough(view.lens, point);
    ray.y += curvatureDrop(ray.xz) * depth;
    return ray;
}

BodyHit traceSegments(vec2 point, BodyHit hit) {
    vec3 inv = inverseDirection(rayThrough(view.lens, point)), o = -fromPlace(bodySet.anchor);
    int count = bodySet.nodes;
    for (int i = bodySet.solidNodes; i < count;) {
        int index = -1;
        while (index < 0 && i < count) {
            BodyNode node = bodyNodes[i];
            bool crosses = crossesNode(node, o, inv, NEAR_PLANE, hit.t);
            i = crosses ? i + 1 : node.skip;
            index = crosses ? node.leaf : -1;
        }
        if (index < 0) break;
        float enter = enterSegment(index, rayTo(point, dot(bodyCentre(index, false), view.lens.forward)));
        if (enter > NEAR_PLANE && enter < hit.t) hit = BodyHit(enter, index, 0u);
    }
    return hit;
}

// False if this invocation has none.
bool listedPixel(out ivec2 pixel) {
    uint n = gl_WorkGroupID.y * BODY_TILE_COLUMNS + gl_WorkGroupID.x;
    if (n >= listed.count) return false;
    pixel = ivec2(tiles[n] & 0xffffu, tiles[n] >> 16) + ivec2(gl_LocalInvocationID.xy);
    return inPicture(pixel);
}

// What a pixel shows up to a depth, as the visibility buffer holds it: 0 for nothing.
uvec2 tracePixel(ivec2 pixel, float end) {
    vec2 point = samplePoint(pixel);
    BodyHit hit = traceBodies(vec3(0), rayThrough(view.lens, point), NEAR_PLANE, end, false);
    if (hit.index >= 0 && view.curvature > 0.0) {
        float enter = partSpan(bodies[hit.index].firstPart + int(hit.face), vec3(0), rayTo(point, hit.t), false).x;
        if (enter > NEAR_PLANE && enter < ENDLESS) hit.t = enter;
    }
    hit = traceSegments(point, hit);
    return hit.index < 0 ? uvec2(0) : uvec2(BODY_BIT | uint(hit.index) << FACE_BITS | hit.face, floatBitsToUint(NEAR_PLANE / hit.t));
}

#endif
