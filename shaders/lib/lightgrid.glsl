// Draws producers: those that stay put from the light grid, and the rest from their flocks.
#ifndef LIB_LIGHTGRID
#define LIB_LIGHTGRID
#include "lib/emission.glsl"

layout(std430, binding = LAMPS_BINDING + 2) readonly buffer CutBlock { Cluster clusters[]; };

const float BELOW_ONE = 1.0 - 1.0 / 16777216.0;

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

// A producer, and one over its chance.
struct Candidate {
    uint producer;
    float weight;
};

Candidate drawFromCut(int cut, float chance, uint bits) {
    int at = cut;
    [[unroll]] for (int leap = CUT_SIZE / 2; leap > 0; leap /= 2) {
        if (clusters[at + leap - 1].chance <= chance) at += leap;
    }
    Cluster last = clusters[at], first = Cluster(0u, 0.0);
    if (at > cut) first = clusters[at - 1];
    uint tickets = last.end - first.end, ticket, fraction;
    umulExtended(bits, tickets, ticket, fraction);
    uint producer = uint(gridWords[lightGrid.ticketsAt + int(first.end + ticket)]);
    return Candidate(producer, float(tickets) / ((last.chance - first.chance) * float(producers[producer].tickets)));
}

// One flock, by its power over its squared distance.
Candidate drawFlock(vec3 position, inout Rng rng) {
    uint chosen = uint(manifest.count);
    float total = 0.0, chosenGuess = 0.0;
    for (int i = manifest.count; i < manifest.count + manifest.flocks; i++) {
        vec3 to = fromPlace(producers[i].place) - position;
        float guess = worth(producers[i].intensity) / (dot(to, to) + 0.25 * producers[i].radius * producers[i].radius + 1e-4);
        total += guess;
        if (random(rng) * total < guess) {
            chosen = uint(i);
            chosenGuess = guess;
        }
    }
    return Candidate(chosen, chosenGuess > 0.0 ? total / chosenGuess : 0.0);
}

// Resamples candidates by their guessed light. u.x stratifies them and u.y
// chooses, both in the lamps' order, so evenly spread numbers give evenly
// spread lamps. There must be a producer.
Pick pickLamp(vec3 position, vec3 normal, int candidates, vec2 u, inout Rng rng) {
    int cut = cutAt(position), fromGrid = manifest.count > manifest.roamers ? candidates : 0;
    Candidate flock = drawFlock(position, rng);
    int members = flock.weight > 0.0 ? producers[flock.producer].detail : 0, fromFlock = min(members, FLOCK_CANDIDATES);

    uint drawn[MAX_CANDIDATES + FLOCK_CANDIDATES];
    float sums[MAX_CANDIDATES + FLOCK_CANDIDATES], total = 0.0;
    drawn[0] = 0u;
    for (int i = 0; i < fromGrid + fromFlock; i++) {
        Candidate c;
        if (i < fromGrid) {
            c = drawFromCut(cut, min((float(i) + u.x) / float(fromGrid), BELOW_ONE), randomBits(rng));
            c.weight /= float(fromGrid);
        } else {
            float stride = float(members) / float(fromFlock);
            int member = min(int((float(i - fromGrid) + u.x) * stride), members - 1);
            c = Candidate(uint(producers[flock.producer].source + member), flock.weight * stride);
        }
        total += lampGuess(c.producer, position, normal) * c.weight;
        drawn[i] = c.producer;
        sums[i] = total;
    }
    int chosen = 0;
    while (chosen < fromGrid + fromFlock - 1 && sums[chosen] <= u.y * total) chosen++;
    float guess = lampGuess(drawn[chosen], position, normal);
    return drawPoint(drawn[chosen], guess > 0.0 ? total / guess : 0.0, position, rng);
}

#endif
