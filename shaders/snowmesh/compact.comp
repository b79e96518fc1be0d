// One invocation puts one patch in the list of each view that sees it, at the
// place that a prefix sum of the ballots gives. One workgroup more than there
// are ballots runs, and that one writes the indirect commands.
//
// A list has room for every candidate, so it cannot overflow.
#version 460
#include "snowmesh/select.glsl"

layout(local_size_x = CULL_GROUP) in;

layout(push_constant) uniform Push { uint listRoom; };
layout(std430, binding = 0) readonly buffer BallotBlock { CullBallot ballots[]; };
layout(std430, binding = 1) writeonly buffer ItemBlock { uint items[]; };
layout(std430, binding = 2) writeonly buffer PlanBlock { DrawPlan plan; };

const uint WORDS = CULL_GROUP / 32;

// How many patches of each view and stride come before this workgroup's.
shared uint before[VIEW_COUNT * STRIDES];

void countBefore(uint group) {
    for (uint g = gl_LocalInvocationIndex; g < group; g += CULL_GROUP) {
        uint stride = ballots[g].stride;
        [[unroll]] for (uint v = 0u; v < VIEW_COUNT; v++) {
            uint count = ballots[g].counts[v];
            if (count > 0u) atomicAdd(before[v * STRIDES + stride], count);
        }
    }
}

void place(uint group) {
    Patch p;
    if (!candidate(p)) return;
    uint word = gl_LocalInvocationIndex / 32u, bit = 1u << gl_LocalInvocationIndex % 32u;
    for (uint v = 0u; v < VIEW_COUNT; v++) {
        uint bits = ballots[group].bits[v * WORDS + word];
        if ((bits & bit) == 0u) continue;
        uint at = before[v * STRIDES] + before[v * STRIDES + 1u] + before[v * STRIDES + 2u];
        for (uint w = 0u; w < word; w++) at += bitCount(ballots[group].bits[v * WORDS + w]);
        items[v * listRoom + at + bitCount(bits & (bit - 1u))] = packPatch(p);
    }
}

void writePlan() {
    uint mostGroups = 0u;
    [[unroll]] for (uint v = 0u; v < VIEW_COUNT; v++) {
        uint item = v * listRoom, firstIndex = 0u, triangles = 0u, commands = 0u;
        [[unroll]] for (uint stride = 0u; stride < STRIDES; stride++) {
            uint quads = PATCH_CELLS >> stride, indices = 6u * quads * quads, count = before[v * STRIDES + stride];
            plan.commands[v * STRIDES + stride] = DrawCommand(indices, count, firstIndex, 0, item);
            item += count;
            firstIndex += indices;
            triangles += count * indices / 3u;
            if (count > 0u) commands = stride + 1u;
        }
        plan.counts[v] = commands;
        uint groups = (triangles + RASTER_GROUP - 1u) / RASTER_GROUP;
        mostGroups = max(mostGroups, groups);
        if (v == 0u) plan.cameraGroups = uint[](groups, 1u, 1u);
    }
    plan.allGroups = uint[](mostGroups, uint(view.views), 1u);
}

void main() {
    uint group = gl_WorkGroupID.x;
    bool plans = group == uint(lod.groups), wanted = plans;
    if (!plans) {
        [[unroll]] for (uint v = 0u; v < VIEW_COUNT; v++) wanted = wanted || ballots[group].counts[v] > 0u;
    }
    if (gl_LocalInvocationIndex < VIEW_COUNT * STRIDES) before[gl_LocalInvocationIndex] = 0u;
    barrier();
    if (wanted) countBefore(group);
    barrier();
    if (wanted && !plans) place(group);
    if (plans && gl_LocalInvocationIndex == 0u) writePlan();
}
