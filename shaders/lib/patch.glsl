// The vertex function of snow patches, shared by both rasterizers.
#ifndef LIB_PATCH
#define LIB_PATCH
#include "lib/snow.glsl"

// The legacy path's mesh: a height and a morph for each vertex of each step.
#ifndef BAKED_ACCESS
#define BAKED_ACCESS readonly
#endif
layout(std430, binding = SNOW_BINDING + 5) BAKED_ACCESS buffer BakedBlock { ivec2 bakedMesh[]; };

// A patch at one step. In a draw list it takes one word.
struct Patch {
    int step;
    ivec2 local; // from the step's window
};

const int PATCH_COORD_BITS = 12;

uint packPatch(Patch p) {
    return uint((p.step << PATCH_COORD_BITS | p.local.y) << PATCH_COORD_BITS | p.local.x);
}

Patch unpackPatch(uint word) {
    int w = int(word), mask = (1 << PATCH_COORD_BITS) - 1;
    return Patch(w >> 2 * PATCH_COORD_BITS, ivec2(w, w >> PATCH_COORD_BITS) & mask);
}

// How many quads lie along a patch's side at a step.
int patchQuads(int step) {
    return PATCH_CELLS >> (step - lod.steps[step].level);
}

// A world vertex, in finest cells, in shader space.
vec2 fromFinest(ivec2 vertex) {
    return vec2(vertex - lod.eyeVertex) * FINEST_CELL - lod.eyeRest;
}

// Vertices are read from the tile that owns them, never from a neighbour's
// copy, so the mesh stays closed while either waits for its rebuild.
int ownedHeight(int step, ivec2 finest) {
    int level = lod.steps[step].level;
    ivec2 vertex = (finest >> level) - lod.levels[level].origin;
    return tileHeights[vertexAddress(slotOf(level, vertex), vertex)];
}

// A vertex slides onto its even neighbour of the next step. Once there it is
// that vertex to the bit, so steps meet with no T-junction to leak through.
struct MeshVertex {
    int height;
    float morph;
};

ivec2 nextStepVertex(int step, ivec2 finest) {
    return finest & ~(1 << step);
}

MeshVertex liveVertex(int step, ivec2 finest) {
    float morph = lod.unjoined != 0u ? 0.0 : morphAt(step, lodDistance(fromFinest(finest)));
    // A tile that has no share in the height may not be resident.
    int own = morph < 1.0 ? ownedHeight(step, finest) : 0;
    int next = morph > 0.0 ? ownedHeight(step + 1, nextStepVertex(step, finest)) : own;
    if (morph >= 1.0) return MeshVertex(next, 1.0);
    return MeshVertex(own + int(round(float(next - own) * morph)), morph);
}

int bakedAddress(Patch p, ivec2 corner) {
    int quads = patchQuads(p.step);
    ivec2 at = p.local * quads + corner;
    return lod.steps[p.step].firstBaked + at.y * (lod.steps[p.step].patches.x * quads + 1) + at.x;
}

ivec2 finestVertex(Patch p, ivec2 corner) {
    ivec2 first = (lod.steps[p.step].window + p.local) << (PATCH_SHIFT + lod.steps[p.step].level);
    return first + (corner << p.step);
}

// The position of a patch's vertex, whose corner counts quads.
vec3 patchVertex(Patch p, ivec2 corner) {
    ivec2 finest = finestVertex(p, corner);
    MeshVertex v;
    if (lod.baked != 0u) {
        ivec2 stored = bakedMesh[bakedAddress(p, corner)];
        v = MeshVertex(stored.x, intBitsToFloat(stored.y));
    } else {
        v = liveVertex(p.step, finest);
    }
    // Whole cells are exact in a float, so the sum is too when morph is 0 or 1.
    precise vec2 cells = vec2(finest - lod.eyeVertex) - vec2(finest & (1 << p.step)) * v.morph;
    precise vec2 xz = clamp(cells * FINEST_CELL - lod.eyeRest, lod.low, lod.high);
    return vec3(xz.x, fromHeight(v.height), xz.y);
}

// A word of the index lists holds a corner, and for a triangle's first vertex
// which half of the quad at that corner it is.
ivec2 indexCorner(uint index) {
    return ivec2(index & 15u, index >> 4 & 15u);
}

uint indexTriangle(Patch p, uint index) {
    ivec2 corner = indexCorner(index);
    return uint(corner.y * patchQuads(p.step) + corner.x) * 2u + (index >> 8);
}

#endif
