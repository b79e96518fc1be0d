// One workgroup poses one of the scene's moving bodies from its joints. Each invocation
// places one part, and then puts one node of the body's tree around its parts.
#version 460
#include "layout/bodies.glsl"
#include "layout/crowd.glsl"

layout(local_size_x = MEMBER_GROUP) in;

layout(binding = 0) readonly buffer PuppetBlock { Puppet puppets[]; };
layout(binding = 1) readonly buffer JointBlock { vec4 jointRows[]; };
layout(binding = 2) readonly buffer LimbBlock { Limb limbs[]; };
layout(binding = 3) readonly buffer BranchBlock { Branch branches[]; };
layout(binding = 4) writeonly buffer PartBlock { Part parts[]; };
layout(binding = 5) writeonly buffer TreeBlock {
    BodySet bodySet;
    BodyNode nodes[];
};

shared vec3 lows[MEMBER_GROUP], highs[MEMBER_GROUP];

// The map from a part's space to an offset from its body's centre, a row to a column.
mat3x4 placed(Limb limb, int firstRow) {
    mat4 rest = mat4(limb.rows[0], limb.rows[1], limb.rows[2], vec4(0, 0, 0, 1));
    int row = firstRow + 3 * limb.joint;
    return rest * mat3x4(jointRows[row], jointRows[row + 1], jointRows[row + 2]);
}

void putInverse(mat3x4 at, int part, int firstRow) {
    mat3 back = inverse(mat3(at));
    vec3 origin = vec3(at[0].w, at[1].w, at[2].w);
    for (int r = 0; r < 3; r++) parts[part].rows[firstRow + r] = vec4(back[r], -dot(back[r], origin));
}

// As part.bounds in internal/bodies.
void include(Limb limb, mat3x4 at, inout vec3 low, inout vec3 high) {
    mat4x3 m = transpose(at);
    vec3 along = m[1] * limb.halfSize.y;
    if (limb.kind == PART_BOX) along = abs(m[0] * limb.halfSize.x) + abs(along) + abs(m[2] * limb.halfSize.z);
    vec3 perRadius = sqrt(m[0] * m[0] + m[2] * m[2] + (limb.kind == PART_CONE ? vec3(0) : m[1] * m[1]));
    vec3 lower = limb.lower * perRadius, upper = limb.upper * perRadius;
    low = min(low, m[3] + min(-along - lower, along - upper));
    high = max(high, m[3] + max(lower - along, along + upper));
}

void posePart(Puppet p, int n) {
    Limb limb = limbs[p.firstLimb + n];
    mat3x4 now = placed(limb, p.firstRow), before = placed(limb, p.firstRowBefore);
    // Both maps count from this frame's centre.
    for (int r = 0; r < 3; r++) before[r].w -= p.shift[r];
    int part = p.firstPart + n;
    parts[part].centre = p.centre;
    putInverse(now, part, 0);
    putInverse(before, part, 3);

    const float FAR = 1e30;
    vec3 low = vec3(FAR), high = vec3(-FAR);
    include(limb, now, low, high);
    include(limb, before, low, high);
    lows[n] = low;
    highs[n] = high;
}

void fitNode(Puppet p, int n) {
    Branch branch = branches[p.firstBranch + n];
    vec3 low = lows[branch.first], high = highs[branch.first];
    for (int i = branch.first + 1; i < branch.end; i++) {
        low = min(low, lows[i]);
        high = max(high, highs[i]);
    }
    int leaf = branch.skip == n + 1 ? p.firstPart + branch.first : -1;
    nodes[p.firstNode + n] = BodyNode(p.offset + low - p.padding, p.firstNode + branch.skip, p.offset + high + p.padding, leaf);
}

void main() {
    Puppet p = puppets[gl_WorkGroupID.x];
    int n = int(gl_LocalInvocationID.x);
    if (n < p.parts) posePart(p, n);
    barrier();
    if (n < p.nodes) fitNode(p, n);
}
