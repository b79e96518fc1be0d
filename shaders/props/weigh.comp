// One invocation adds up the most clusters that one prop could put in a list,
// at each bias.
#version 460
#define LIST_ACCESS restrict
#include "props/judge.glsl"

layout(local_size_x = PROP_GROUP) in;

shared uint weights[PROP_BIASES];

void main() {
    uint thread = gl_LocalInvocationIndex;
    if (thread < PROP_BIASES) weights[thread] = 0u;
    barrier();
    int instance = int(gl_GlobalInvocationID.x);
    if (instance < params.instances && viewsOfInstance(instance) != 0u) {
        float error = allowedError(instance);
        for (int bias = 0; bias < PROP_BIASES; bias++) {
            uint count = drawnLod(instances[instance].model, ldexp(error, bias)).clusters;
            if (count > 0u) atomicAdd(weights[bias], count);
        }
    }
    barrier();
    if (thread < PROP_BIASES && weights[thread] > 0u) atomicAdd(propLoad.weights[thread], weights[thread]);
}
