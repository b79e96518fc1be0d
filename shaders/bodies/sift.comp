// One invocation lists one tile of the picture if any of its rays may cross the box of a part or a segment.
#version 460
#define TILE_ACCESS restrict
#include "bodies/tiles.glsl"

layout(local_size_x = 8, local_size_y = 4) in;

bool mayShowBodies(ivec2 first) {
    // With the jitter, samples lie no farther than this from the middle, for each metre of depth.
    vec3 spread = (abs(view.lens.right) * view.lens.tanX / float(view.size.x) + abs(view.lens.up) * view.lens.tanY / float(view.size.y)) * (float(BODY_TILE) + 0.1);
    vec3 inv = inverseDirection(rayThrough(view.lens, vec2(first + BODY_TILE / 2))), o = -fromPlace(bodySet.anchor);
    bool meets = false;
    for (int i = 0; i < bodySet.nodes && !meets;) {
        BodyNode node = bodyNodes[i];
        float deepest = dot(mix(node.low, node.high, greaterThan(view.lens.forward, vec3(0))) - o, view.lens.forward);
        node.low -= spread * deepest, node.high += spread * deepest;
        bool crosses = deepest > 0.0 && crossesNode(node, o, inv, 0.0, deepest);
        meets = crosses && node.leaf >= 0;
        i = crosses ? i + 1 : node.skip;
    }
    return meets;
}

void main() {
    ivec2 first = ivec2(gl_GlobalInvocationID.xy) * BODY_TILE;
    if (!inPicture(first) || !mayShowBodies(first)) return;
    uint n = atomicAdd(listed.count, 1u);
    tiles[n] = uint(first.y << 16 | first.x);
    if (n % BODY_TILE_COLUMNS == 0u) atomicAdd(listed.groups[1], 1u);
}
