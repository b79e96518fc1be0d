// Reads the resident snow tiles, on either path.
#ifndef LIB_SNOW
#define LIB_SNOW
#include "lib/view.glsl"
#include "layout/snow.glsl"

layout(std430, binding = SNOW_BINDING) uniform LodBlock { SnowLod lod; };
layout(std430, binding = SNOW_BINDING + 1) readonly buffer TableBlock { int tileTable[]; };
layout(std430, binding = SNOW_BINDING + 2) readonly buffer HeightBlock { int tileHeights[]; };
layout(std430, binding = SNOW_BINDING + 3) readonly buffer TexelBlock { uvec2 tileTexels[]; };
layout(std430, binding = SNOW_BINDING + 4) readonly buffer SummaryBlock { int tileSummaries[]; };

float cellSize(int level) {
    return FINEST_CELL * float(1 << level);
}

// The pool slot of the tile that owns a vertex, counted from its level's origin.
int slotOf(int level, ivec2 vertex) {
    ivec2 entry = (vertex >> TILE_SHIFT) & (TABLE_SIDE - 1);
    return tileTable[(level * TABLE_SIDE + entry.y) * TABLE_SIDE + entry.x];
}

int vertexAddress(int slot, ivec2 vertex) {
    ivec2 local = vertex & (TILE_CELLS - 1);
    return slot * TILE_VERTICES + local.y * TILE_SIDE + local.x;
}

// A stored height in shader space.
float fromHeight(int height) {
    return float(height - lod.eyeHeight) * HEIGHT_UNIT - lod.eyeHeightRest;
}

// The distance that chooses detail: across to the point, and down to the
// nearest ground. It ignores the point's own height, so that no cliff can put
// two patches that touch more than one step apart.
float lodDistance(vec2 xz) {
    return length(vec3(xz - lod.centre, lod.clearance));
}

// How far a step has turned into the next one at a distance, from 0 to 1.
float morphAt(int step, float dist) {
    return saturate((dist - lod.steps[step].morphStart) * lod.steps[step].morphRate);
}

// The finest step that has not wholly turned into the next at a distance.
int stepAt(float dist) {
    // Ranges double from step to step, and late tiles only shorten them, so
    // this guess is never too coarse.
    int step = clamp(int(ceil(log2(dist / lod.firstRange + 1e-9))), 0, lod.topStep);
    while (step < lod.topStep && morphAt(step, dist) >= 1.0) step++;
    return step;
}

// What a tile stores for shading.
struct SnowTexel {
    vec2 slope;  // rise per metre along X and Z
    float depth; // of the snow
    float exposure; // from -1, powder in a hollow, to 1, a crest that the wind has packed
    float trodden;  // from 0, as it fell, to 1, packed by boots, runners or a plough
};

// The slope, the depth and the exposure.
vec4 unpackTexel(int address) {
    uvec2 words = tileTexels[address];
    return vec4(unpackHalf2x16(words.x), unpackHalf2x16(words.y).x, unpackSnorm4x8(words.y).z);
}

float unpackTrodden(int address) {
    return unpackSnorm4x8(tileTexels[address].y).w;
}

vec4 levelTexel(int level, vec2 xz, out float trodden) {
    vec2 at = xz / cellSize(level) + lod.levels[level].eyeRest;
    vec2 corner = floor(at), f = at - corner;
    ivec2 vertex = ivec2(corner) + lod.levels[level].eye;
    int address = vertexAddress(slotOf(level, vertex), vertex);
    trodden = mix(mix(unpackTrodden(address), unpackTrodden(address + 1), f.x),
                  mix(unpackTrodden(address + TILE_SIDE), unpackTrodden(address + TILE_SIDE + 1), f.x), f.y);
    return mix(mix(unpackTexel(address), unpackTexel(address + 1), f.x),
               mix(unpackTexel(address + TILE_SIDE), unpackTexel(address + TILE_SIDE + 1), f.x), f.y);
}

vec4 levelTexel(int level, vec2 xz) {
    float trodden;
    return levelTexel(level, xz, trodden);
}

// The snow at a point, blended between levels as the mesh is.
SnowTexel snowAt(vec2 xz) {
    xz = clamp(xz, lod.low, lod.high);
    float dist = lodDistance(xz);
    int step = stepAt(dist), level = lod.steps[step].level;
    float trodden, coarser;
    vec4 texel = levelTexel(level, xz, trodden);
    float morph = morphAt(step, dist);
    if (morph > 0.0 && lod.steps[step + 1].level != level) {
        texel = mix(texel, levelTexel(level + 1, xz, coarser), morph);
        trodden = mix(trodden, coarser, morph);
    }
    return SnowTexel(texel.xy, texel.z, texel.w, trodden);
}

#endif
