// One invocation lists the clusters of one part for one view, which is its workgroup's y,
// at the places that a prefix sum of the tallies gives. The views' lists follow each other.
//
// The bias leaves room in the lists. If even the last bias does not, what comes last is left out.
#version 460
#define LIST_ACCESS restrict
#include "layout/snow.glsl"
#include "props/bias.glsl"
#include "props/judge.glsl"

layout(binding = 1) readonly buffer VerdictBlock { PropVerdict verdicts[]; };
layout(binding = 2) readonly buffer TallyBlock { uint tallies[]; };
layout(binding = 4) writeonly buffer NextBlock { uint nextTotals[]; }; // for the next frame to count into
layout(binding = 5) writeonly buffer PlanBlock { DrawPlan plan; };
layout(binding = 6) writeonly buffer ReportBlock { PropLoad report; }; // to the host

// The sum within a workgroup goes by rows of this many invocations.
const uint ROW = 8u;

shared uint before; // clusters that earlier workgroups list
shared uint rowCounts[PROP_GROUP / ROW];
shared uint counts[PROP_GROUP];

// The workgroups of the compute rasterizer that go through so many clusters.
uint[3] siftGroups(uint listed) {
    return uint[]((listed + RASTER_GROUP - 1u) / RASTER_GROUP, 1u, 1u);
}

void writePlan(uint bias) {
    uint start = 0u;
    [[dont_unroll]] for (uint v = 0u; v < VIEW_COUNT; v++) {
        uint listed = min(totals.counts[counterOf(bias, v)], params.room - start);
        plan.commands[v * STRIDES] = DrawCommand(3u * CLUSTER_TRIANGLES, listed, 0u, 0, start);
        plan.counts[v] = min(listed, 1u);
        if (v == 0u) plan.cameraGroups = siftGroups(listed);
        start += listed;
    }
    plan.allGroups = siftGroups(start);
    propLoad.bias = report.bias = bias;
}

void main() {
    uint group = gl_WorkGroupID.x, v = gl_WorkGroupID.y, thread = gl_LocalInvocationIndex, part = gl_GlobalInvocationID.x;
    uint bias = chooseBias(params), counter = counterOf(bias, v), instance = 0u;
    if (v == 0u && part == 0u) writePlan(bias);
    if (v == 0u && part < PROP_BIASES * VIEW_COUNT) nextTotals[part] = 0u;
    if (tallies[tallyOf(group, counter)] == 0u) return;
    if (thread == 0u) before = 0u;
    if (thread < PROP_GROUP / ROW) rowCounts[thread] = 0u;
    barrier();

    uvec2 clusters = uvec2(0);
    if (part < params.parts && (verdicts[part].views >> v & 1u) != 0u) {
        instance = parts[part].x;
        clusters = drawnClusters(models[instances[instance].model], parts[part].y, verdicts[part].error * float(1u << bias));
    }
    uint sum = 0u;
    for (uint g = thread; g < group; g += PROP_GROUP) sum += tallies[tallyOf(g, counter)];
    atomicAdd(before, sum);
    atomicAdd(rowCounts[thread / ROW], counts[thread] = clusters.y);
    barrier();

    if (clusters.y == 0u) return;
    uint at = listStart(bias, v) + before;
    for (uint row = 0u; row < thread / ROW; row++) at += rowCounts[row];
    for (uint other = thread / ROW * ROW; other < thread; other++) at += counts[other];
    for (uint i = 0u; i < clusters.y && at + i < params.room; i++) listedClusters[at + i] = ListedCluster(instance, clusters.x + i);
}
