// One invocation merges into a work pixel's reservoir of the producers the one that
// its surface had on the previous frame: through the whole scene if it is wary,
// and past only what moves if it is calm.
#version 460
#include "reservoir/history.glsl"
#include "reservoir/queue.glsl"

layout(binding = 6) buffer RowBlock { Reservoir rows[]; };
layout(binding = 7) buffer TintBlock { uint tints[]; };
layout(binding = 8) writeonly buffer LightBlock { uvec4 lights[]; };
layout(binding = 9) buffer FreshBlock { Fresh fresh[]; };

void main() {
    ivec2 cell;
    if (!dequeue(BLOCKERS == BLOCKERS_ALL ? QUEUE_WARY : QUEUE_CALM, cell)) return;
    int index = gridIndex(cell);
    Reservoir r = rows[index];
    uint tint = tints[index];
    Light light = NO_LIGHT;
    if (!mergeHistory(cell, siteOf(surfaces[index], view.lens), r, tint, light)) return;
    rows[index] = r;
    tints[index] = fresh[index].tint = tint;
    lights[index] = packMerged(light, fresh[index].unshared);
}
