// One invocation lists the clusters of one part, at the places that a prefix
// sum of the tallies gives. One workgroup more than there are tallies runs, and
// that one writes the indirect commands.
//
// The bias leaves room in the lists. If even the last bias does not, the props
// that come last in the scene are left out.
#version 460
#define LIST_ACCESS restrict
#include "layout/snow.glsl"
#include "props/judge.glsl"

layout(local_size_x = PROP_GROUP) in;

layout(binding = 0) readonly buffer PartBlock { uvec2 parts[]; };
layout(binding = 1) readonly buffer TallyBlock { PropTally tallies[]; };
layout(binding = 2) writeonly buffer PlanBlock { DrawPlan plan; };

// The sum within a workgroup goes by rows of this many invocations.
const uint ROW = 16u;

// Workgroups of the compute rasterizer along x, which every device allows.
const uint WIDEST = 32768u;

shared uint before[VIEW_COUNT]; // clusters that earlier workgroups list
shared uint rowCounts[VIEW_COUNT][PROP_GROUP / ROW];
shared uint counts[VIEW_COUNT][PROP_GROUP];

void countBefore(uint group) {
    uint sums[VIEW_COUNT] = uint[](0u, 0u, 0u, 0u, 0u);
    for (uint g = gl_LocalInvocationIndex; g < group; g += PROP_GROUP) {
        [[unroll]] for (int v = 0; v < VIEW_COUNT; v++) sums[v] += tallies[g].counts[v];
    }
    [[unroll]] for (int v = 0; v < VIEW_COUNT; v++) {
        if (sums[v] > 0u) atomicAdd(before[v], sums[v]);
    }
}

void list(int v, Verdict verdict, uint bits) {
    uint thread = gl_LocalInvocationIndex, at = before[v];
    for (uint row = 0u; row < thread / ROW; row++) at += rowCounts[v][row];
    for (uint other = thread / ROW * ROW; other < thread; other++) at += counts[v][other];
    for (; bits != 0u && at < params.listRoom; bits &= bits - 1u, at++) {
        listedClusters[v * params.listRoom + at] = ListedCluster(verdict.instance, propClusters[verdict.firstCluster + findLSB(bits)].run);
    }
}

uint[3] rasterGroups(uint listed, uint views) {
    uint groups = (listed * CLUSTER_TRIANGLES + RASTER_GROUP - 1u) / RASTER_GROUP;
    uint layers = max((groups + WIDEST - 1u) / WIDEST, 1u);
    return uint[]((groups + layers - 1u) / layers, views, layers);
}

void writePlan() {
    uint most = 0u;
    [[unroll]] for (uint v = 0u; v < VIEW_COUNT; v++) {
        uint listed = min(before[v], params.listRoom);
        plan.commands[v * STRIDES] = DrawCommand(3u * CLUSTER_TRIANGLES, listed, 0u, 0, v * params.listRoom);
        plan.counts[v] = min(listed, 1u);
        most = max(most, listed);
    }
    plan.cameraGroups = rasterGroups(min(before[0], params.listRoom), 1u);
    plan.allGroups = rasterGroups(most, uint(view.views));
}

void main() {
    uint group = gl_WorkGroupID.x, thread = gl_LocalInvocationIndex;
    bool plans = group == gl_NumWorkGroups.x - 1u, lists = false;
    if (!plans) {
        [[unroll]] for (int v = 0; v < VIEW_COUNT; v++) lists = lists || tallies[group].counts[v] > 0u;
    }
    if (thread < VIEW_COUNT) before[thread] = 0u;
    if (thread < VIEW_COUNT * PROP_GROUP / ROW) rowCounts[thread % VIEW_COUNT][thread / VIEW_COUNT] = 0u;
    barrier();

    Verdict verdict = Verdict(0u, 0u, uint[](0u, 0u, 0u, 0u, 0u));
    if (lists && gl_GlobalInvocationID.x < params.parts) verdict = judge(parts[gl_GlobalInvocationID.x]);
    if (lists || plans) countBefore(group);
    [[unroll]] for (int v = 0; v < VIEW_COUNT; v++) {
        counts[v][thread] = uint(bitCount(verdict.bits[v]));
        if (verdict.bits[v] != 0u) atomicAdd(rowCounts[v][thread / ROW], counts[v][thread]);
    }
    barrier();

    [[unroll]] for (int v = 0; v < VIEW_COUNT; v++) {
        if (verdict.bits[v] != 0u) list(v, verdict, verdict.bits[v]);
    }
    if (plans && thread == 0u) writePlan();
}
