// Draws producers: those that stay put from the light grid, and the rest from their flocks.
#ifndef LIB_LIGHTGRID
#define LIB_LIGHTGRID
#include "lib/emission.glsl"

layout(std430, binding = LAMPS_BINDING + 2) readonly buffer CutBlock { uvec4 clusterPairs[]; }; // two to a fetch

const float BELOW_ONE = 1.0 - 1.0 / 16777216.0;

// The first pair of clusters of the cut for a position. Every cut holds every lamp, so
// landing in the wrong cell costs only noise.
int cutAt(vec3 position) {
    vec2 at = saturate((position.xz - fromPlace(lightGrid.centre).xz) / lightGrid.side + 0.5);
    int node = gridWords[0];
    while (node > 0) {
        ivec2 child = ivec2(greaterThanEqual(at, vec2(0.5)));
        at = 2.0 * at - vec2(child);
        node = gridWords[node + child.x + 2 * child.y];
    }
    return -node * (CUT_SIZE / 2);
}

// A producer, and one over its chance.
struct Candidate {
    uint producer;
    float weight;
};

Cluster clusterOf(uvec2 words) { return Cluster(words.x, uintBitsToFloat(words.y)); }

Candidate drawFromCut(int cut, float chance, uint bits) {
    // A binary search, which keeps the last cluster that it passes.
    uvec2 passed = uvec2(0);
    [[unroll]] for (int leap = CUT_SIZE / 4; leap > 0; leap /= 2) {
        uvec2 probed = clusterPairs[cut + leap - 1].zw;
        if (clusterOf(probed).chance <= chance) cut += leap, passed = probed;
    }
    uvec4 pair = clusterPairs[cut];
    if (clusterOf(pair.xy).chance > chance) pair = uvec4(passed, pair.xy);
    Cluster first = clusterOf(pair.xy), last = clusterOf(pair.zw);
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

// Candidates are weighed four at a time, so that their fetches overlap.
struct Batch {
    uvec4 producers;
    vec4 sums; // of the weights of all candidates so far
};

void weigh(inout Batch batch, int i, Candidate c, bool counts, vec3 position, vec3 normal, inout float total) {
    float weight = lampGuess(c.producer, position, normal) * c.weight;
    total += counts ? weight : 0.0;
    batch.producers[i] = c.producer, batch.sums[i] = total;
}

// Resamples candidates by their guessed light. u.x stratifies them and u.y
// chooses, both in the lamps' order, so evenly spread numbers give evenly
// spread lamps. There must be a producer.
Pick pickLamp(vec3 position, vec3 normal, int candidates, vec2 u, inout Rng rng) {
    int cut = cutAt(position);
    Candidate flock = drawFlock(position, rng);
    float total = 0.0, each = 1.0 / float(candidates);

    Batch batches[MAX_CANDIDATES / 4], batch = Batch(uvec4(0), vec4(0));
    int count = 0;
    if (manifest.count > manifest.roamers) [[dont_unroll]] do {
        [[unroll]] for (int i = 0; i < 4; i++) {
            Candidate c = drawFromCut(cut, min((float(4 * count + i) + u.x) * each, BELOW_ONE), randomBits(rng));
            weigh(batch, i, Candidate(c.producer, c.weight * each), 4 * count + i < candidates, position, normal, total);
        }
        batches[count++] = batch;
    } while (4 * count < candidates);
    float fromGrid = total;

    if (flock.weight > 0.0) {
        int members = producers[flock.producer].detail, first = producers[flock.producer].source;
        float stride = float(members) / float(min(members, FLOCK_CANDIDATES));
        [[unroll]] for (int i = 0; i < FLOCK_CANDIDATES; i++) {
            int member = min(int((float(i) + u.x) * stride), members - 1);
            weigh(batch, i, Candidate(uint(first + member), flock.weight * stride), i < members, position, normal, total);
        }
    }

    float mark = min(u.y, BELOW_ONE) * total;
    if (mark < fromGrid) {
        int chosen = 0;
        [[unroll]] for (int i = 0; i < MAX_CANDIDATES / 4 - 1; i++) chosen += int(i + 1 < count && batches[i].sums.w <= mark);
        batch = batches[chosen];
    }
    bvec3 under = lessThan(vec3(mark), batch.sums.xyz);
    uint producer = under.x ? batch.producers.x : under.y ? batch.producers.y : under.z ? batch.producers.z : batch.producers.w;
    float guess = lampGuess(producer, position, normal);
    return drawPoint(producer, guess > 0.0 ? total / guess : 0.0, position, rng);
}

#endif
