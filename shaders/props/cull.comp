// One invocation judges one part for every view, and its workgroup tallies the
// clusters that each view would list at each bias.
#version 460
#include "lib/frustum.glsl"
#include "props/judge.glsl"

layout(binding = 1) writeonly buffer VerdictBlock { PropVerdict verdicts[]; };
layout(binding = 2) writeonly buffer TallyBlock { uint tallies[]; };
layout(binding = 3) buffer TotalBlock { PropTotals totals; };

const uint COUNTERS = PROP_BIASES * VIEW_COUNT;

shared uint counts[COUNTERS];

bool inSight(int instance) {
    if (!isPaged(instance)) return true;
    return instances[instance].model != 0u && distance(fromPlace(instances[instance].place), view.lodEye) <= propSet.sight * pagedProp(instance).end;
}

PropVerdict judge(uvec2 part) {
    int instance = int(part.x);
    PropVerdict verdict = PropVerdict(0u, 0.0);
    if (!inSight(instance)) return verdict;
    PropModel model = models[instances[instance].model];
    vec4 sphere = placedSphere(instance, model.sphere);
    verdict.error = allowedError(instance);
    uint clusters[PROP_BIASES];
    [[unroll]] for (uint bias = 0u; bias < PROP_BIASES; bias++) {
        clusters[bias] = bias < params.biases ? drawnClusters(model, part.y, verdict.error * float(1u << bias)).y : 0u;
    }
    int v = 0;
    do {
        if (!sees(v, Box(sphere.xyz, sphere.www))) continue;
        verdict.views |= 1u << v;
        [[unroll]] for (uint bias = 0u; bias < PROP_BIASES; bias++) atomicAdd(counts[bias * VIEW_COUNT + v], clusters[bias]);
    } while (++v < view.views);
    return verdict;
}

void main() {
    uint thread = gl_LocalInvocationIndex, part = gl_GlobalInvocationID.x;
    if (thread < COUNTERS) counts[thread] = 0u;
    barrier();
    if (part < params.parts) verdicts[part] = judge(parts[part]);
    barrier();
    if (thread >= COUNTERS) return;
    uint count = counts[thread];
    tallies[tallyOf(gl_WorkGroupID.x, thread)] = count;
    if (count > 0u) atomicAdd(totals.counts[thread], count);
    if (part == 0u) totals.biasBefore = view.hasHistory != 0u ? propLoad.bias : 0u;
}
