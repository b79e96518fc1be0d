// Queues of work pixels and of paths, which indirect dispatches take up.
#ifndef RESERVOIR_QUEUE
#define RESERVOIR_QUEUE
#include "lib/light.glsl"

#ifndef QUEUE_ACCESS
#define QUEUE_ACCESS readonly
#endif
layout(binding = QUEUE_BINDING) QUEUE_ACCESS buffer QueueBlock {
    Plan plan;
    uint queuedCells[];
};

// The workgroups along one axis that every device can dispatch. More go in further rows.
const uint MOST_GROUPS = 65535u;

// The first two axes of a dispatch for so many entries.
uvec2 groupsFor(uint count) {
    uint groups = (count + QUEUE_GROUP - 1u) / QUEUE_GROUP;
    return uvec2(min(groups, MOST_GROUPS), (groups + MOST_GROUPS - 1u) / MOST_GROUPS);
}

// The entry that this invocation takes, which may lie past the end.
uint ownEntry() { return (gl_WorkGroupID.y * MOST_GROUPS + gl_WorkGroupID.x) * QUEUE_GROUP + gl_LocalInvocationIndex; }

uint queueStart(int queue) { return uint(queue * view.grid.x * view.grid.y); }

// The work pixel that this invocation takes from a planned queue, if there is one.
bool dequeue(int queue, out ivec2 cell) {
    uint count = plan.queues[queue].count, word = queuedCells[queueStart(queue) + min(ownEntry(), count - 1u)];
    cell = ivec2(word & 0xffffu, word >> 16);
    return ownEntry() < count;
}

#endif
