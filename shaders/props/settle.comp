// One invocation picks the least bias at which the draw lists have room.
#version 460
#define LIST_ACCESS restrict
#include "props/judge.glsl"

layout(local_size_x = 1) in;

void main() {
    // Going back to finer detail takes room to spare, so that a view on the
    // brink does not flicker between the two.
    uint previous = view.hasHistory != 0u ? propLoad.bias : 0u, chosen = PROP_BIASES - 1u;
    for (int bias = PROP_BIASES - 1; bias >= 0; bias--) {
        if (propLoad.weights[bias] <= (bias < previous ? params.listRoom / 2u : params.listRoom)) chosen = uint(bias);
        propLoad.weights[bias] = 0u;
    }
    propLoad.bias = chosen;
}
