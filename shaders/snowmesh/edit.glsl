// Takes a workgroup's columns through their tile's marks, in order. The group
// first picks out those that reach its block. A mark that does not reach a column
// leaves every bit of it alone, so tiles agree whatever else they list.
#ifndef SNOWMESH_EDIT
#define SNOWMESH_EDIT
#include "snowmesh/height.glsl"
#include "snowmesh/marks.glsl"

layout(std430, binding = 6) readonly buffer MarkBlock { Mark marks[]; };

const int PICK_WORDS = THREADS / 32;

shared uint pickedMarks[PICK_WORDS]; // a bit for each thread's mark

// The pieces of one edit that have reached a column so far. The nearest gives the shape.
struct Pieces {
    int mark; // any of them
    uint serial;
    float nearest, weight;
    vec2 banks; // weighted
};

const Pieces NO_PIECES = Pieces(0, 0u, 1e9, 0.0, vec2(0));

// Takes the mark at an index, or with -1 ends the list.
void takeMark(inout Marked c, inout Pieces pieces, int index, ivec2 finest) {
    Mark m = marks[max(index, 0)];
    vec2 offset = fromMark(m, finest);
    float dist = markDistance(m, offset);
    if (index >= 0 && dist >= m.reach) return;
    if (pieces.weight > 0.0 && (index < 0 || m.serial != pieces.serial)) {
        stroke(c, marks[pieces.mark], pieces.nearest, pieces.banks / pieces.weight);
        pieces = NO_PIECES;
    }
    if (index < 0) return;
    if (m.kind > MARK_PLOUGH) {
        print(c, m, offset);
        return;
    }
    float weight = nearness(dist / m.reach);
    pieces = Pieces(index, m.serial, min(pieces.nearest, dist), pieces.weight + weight, pieces.banks + weight * vec2(m.bank, m.spill));
}

// The whole workgroup calls this, each thread for one vertex, in finest cells. It
// returns the change in the snow's depth, and how packed its surface is.
vec2 edited(TileJob job, ivec2 block, int thread, ivec2 finest, float amount, float fresh) {
    ivec2 middle = (job.first + block * BLOCK_CELLS + BLOCK_CELLS / 2) * (1 << job.level);
    float radius = 0.71 * float(APRON_SIDE) * FINEST_CELL * float(1 << job.level);
    Marked c = unmarked(finest, job.level, amount, fresh);
    Pieces pieces = NO_PIECES;
    for (int first = 0; first < job.marks; first += THREADS) {
        if (thread < PICK_WORDS) pickedMarks[thread] = 0u;
        barrier();
        if (first + thread < job.marks) {
            Mark m = marks[job.firstMark + first + thread];
            if (markDistance(m, fromMark(m, middle)) < m.reach + radius) atomicOr(pickedMarks[thread >> 5], 1u << (thread & 31));
        }
        barrier();
        for (int word = 0; word < min(PICK_WORDS, (job.marks - first + 31) >> 5); word++) {
            for (uint left = pickedMarks[word]; left != 0u; left &= left - 1u) {
                takeMark(c, pieces, job.firstMark + first + 32 * word + findLSB(left), finest);
            }
        }
        barrier();
    }
    takeMark(c, pieces, -1, finest);
    return outcome(c);
}

#endif
