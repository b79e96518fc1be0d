// Draws lamps from the light grid.
#ifndef RESERVOIR_GRID
#define RESERVOIR_GRID
#include "lib/lamps.glsl"
#include "lib/random.glsl"

layout(binding = LAMPS_BINDING + 1) readonly buffer GridBlock {
    LightGrid lightGrid;
    int gridWords[];
};
layout(binding = LAMPS_BINDING + 2) readonly buffer CutBlock { Cluster clusters[]; };

// The first cluster of the cut for a position. Every cut holds every lamp, so
// landing in the wrong cell costs only noise.
int cutAt(vec3 position) {
    vec2 at = saturate((position.xz - fromPlace(lightGrid.centre).xz) / lightGrid.side + 0.5);
    int node = gridWords[0];
    while (node > 0) {
        ivec2 child = ivec2(greaterThanEqual(at, vec2(0.5)));
        at = 2.0 * at - vec2(child);
        node = gridWords[node + child.x + 2 * child.y];
    }
    return -node * CUT_SIZE;
}

struct Pick {
    uint lamp;
    float weight; // in expectation one over the lamp's chance; 0 if none faces the surface
};

// Resamples candidates by their unshadowed light. u.x stratifies them and u.y
// chooses, both in the lamps' order, so evenly spread numbers give evenly
// spread lamps.
Pick pickLamp(vec3 position, vec3 normal, int candidates, vec2 u, inout Rng rng) {
    const float belowOne = 1.0 - 1.0 / 16777216.0;
    int cut = cutAt(position);
    uint drawn[MAX_CANDIDATES];
    float sums[MAX_CANDIDATES], total = 0.0;
    for (int i = 0; i < candidates; i++) {
        float chance = min((float(i) + u.x) / float(candidates), belowOne);
        int at = cut;
        [[unroll]] for (int leap = CUT_SIZE / 2; leap > 0; leap /= 2) {
            if (clusters[at + leap - 1].chance <= chance) at += leap;
        }
        Cluster last = clusters[at], first = Cluster(0u, 0.0);
        if (at > cut) first = clusters[at - 1];
        uint tickets = last.end - first.end, ticket, fraction;
        umulExtended(randomBits(rng), tickets, ticket, fraction);
        uint index = uint(gridWords[lightGrid.ticketsAt + int(first.end + ticket)]);

        Lamp lamp = lamps[index];
        total += lampGuess(lamp, position, normal) * float(tickets) / ((last.chance - first.chance) * float(lamp.tickets));
        drawn[i] = index;
        sums[i] = total;
    }
    int chosen = 0;
    while (chosen < candidates - 1 && sums[chosen] <= u.y * total) chosen++;
    float guess = lampGuess(lamps[drawn[chosen]], position, normal);
    return Pick(drawn[chosen], guess > 0.0 ? total / (float(candidates) * guess) : 0.0);
}

#endif
