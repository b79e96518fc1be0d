// One workgroup poses the member in one slot of the crowd. Each invocation blends
// one part from its figure's table of poses, and turns one node of its tree.
#version 460
#include "layout/bodies.glsl"
#include "layout/crowd.glsl"
#include "lib/space.glsl"

layout(local_size_x = MEMBER_GROUP) in;

layout(binding = 0) readonly buffer MemberBlock { Member members[]; };
layout(binding = 1) readonly buffer PoseBlock { vec4 poseRows[]; };
layout(binding = 2) readonly buffer FigureBlock { BodyNode figureNodes[]; };
layout(binding = 3) readonly buffer BodyBlock { Body bodies[]; };
layout(binding = 4) writeonly buffer PartBlock { Part parts[]; };
layout(binding = 5) writeonly buffer TreeBlock {
    BodySet bodySet;
    BodyNode nodes[];
};

layout(push_constant) uniform Push { int firstBody; };

// A row of the map to a part's space from an offset from the body's centre.
vec4 posedRow(ivec4 at, vec2 shares, vec4 rotation) {
    vec4 row = mix(mix(poseRows[at.x], poseRows[at.y], shares.x), mix(poseRows[at.z], poseRows[at.w], shares.x), shares.y);
    return vec4(rotate(rotation, row.xyz), row.w);
}

void posePart(Member m, int body, int n) {
    int part = bodies[body].firstPart + n;
    parts[part].centre = bodies[body].centre;
    for (int r = 0; r < 3; r++) {
        vec4 before = posedRow(m.poses[1] + 3 * n + r, m.shares.zw, bodies[body].rotationBefore);
        parts[part].rows[r] = posedRow(m.poses[0] + 3 * n + r, m.shares.xy, bodies[body].rotation);
        parts[part].rows[3 + r] = vec4(before.xyz, before.w + dot(before.xyz, bodies[body].shift));
    }
}

// A box holds the previous frame's pose too.
void turnNode(Member m, int body, int n) {
    BodyNode node = figureNodes[m.figureNodes + n];
    vec4 q = bodies[body].rotation;
    vec3 shift = bodies[body].shift, size = 0.5 * (node.high - node.low), centre = m.offset + rotate(q, node.low + size);
    vec3 reach = abs(rotate(q, vec3(size.x, 0, 0))) + abs(rotate(q, vec3(0, size.y, 0))) + abs(rotate(q, vec3(0, 0, size.z))) + m.margin;
    nodes[m.firstNode + n] = BodyNode(centre - reach - max(shift, 0.0), m.firstNode + node.skip, centre + reach - min(shift, 0.0),
                                      node.leaf < 0 ? -1 : bodies[body].firstPart + node.leaf);
}

void main() {
    Member m = members[gl_WorkGroupID.x];
    int body = firstBody + int(gl_WorkGroupID.x), n = int(gl_LocalInvocationID.x);
    if (n < bodies[body].parts) posePart(m, body, n);
    // The host has made the root, for the nodes above it.
    if (n > 0 && n < m.nodes) turnNode(m, body, n);
}
