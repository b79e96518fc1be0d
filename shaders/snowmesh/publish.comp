// One workgroup summarizes the heights of a built tile, and enters it in the table.
// Each thread starts on a node of 4×4 cells.
#version 460
#include "layout/build.glsl"
#include "layout/snow.glsl"

const int NODES = TILE_CELLS / 4; // along a side

layout(local_size_x = NODES, local_size_y = NODES) in;

layout(push_constant) uniform Push { BuildParams params; };
layout(std430, binding = 0) readonly buffer JobBlock { TileJob jobs[]; };
layout(std430, binding = 1) writeonly buffer SummaryBlock { int tileSummaries[]; };
layout(std430, binding = 2) writeonly buffer TableBlock { int tileTable[]; };
layout(std430, binding = 3) readonly buffer HeightBlock { int tileHeights[]; };

// Of the widest square so far that starts at each node: the least and the greatest
// height, and how high it needs the ceilings of 16 and of 64 cells to be.
shared ivec4 spans[NODES][NODES];

ivec4 join(ivec4 a, ivec4 b) {
    return ivec4(min(a.x, b.x), max(a.yzw, b.yzw));
}

int heightAt(int slot, ivec2 vertex) {
    return tileHeights[slot * TILE_VERTICES + vertex.y * TILE_SIDE + vertex.x];
}

// Rounds to what a half float holds. Packing and unpacking will not do: NVIDIA's compiler drops the pair.
vec2 exactAsHalf(vec2 x) {
    const float least = 1.0 / 16384.0, most = 6e4;
    vec2 cut = uintBitsToFloat(floatBitsToUint(clamp(x, -most, most)) & 0xffffe000u);
    return mix(cut, vec2(0), lessThan(abs(cut), vec2(least)));
}

// The rise of the square of a side that holds a vertex, as a Ceiling has it.
uint riseAround(int slot, ivec2 vertex, int side) {
    ivec2 low = vertex & -side;
    int first = heightAt(slot, low), last = heightAt(slot, low + side);
    float diagonal = float(last - first), across = float(heightAt(slot, low + ivec2(side, 0)) - heightAt(slot, low + ivec2(0, side)));
    return packHalf2x16(exactAsHalf(vec2(diagonal + across, diagonal - across) * (0.5 * HEIGHT_UNIT)));
}

void putCeiling(int at, int height, uint rise) {
    tileSummaries[at] = height;
    tileSummaries[at + 1] = int(rise);
}

void main() {
    int slot = jobs[gl_WorkGroupID.x].slot, summary = slot * SUMMARY_WORDS;
    ivec2 node = ivec2(gl_LocalInvocationID.xy), corner = 4 * node;

    // All three sizes of ceiling at once.
    const ivec3 sides = ivec3(4, 16, TILE_CELLS);
    uvec3 rises = uvec3(riseAround(slot, corner, sides.x), riseAround(slot, corner, sides.y), riseAround(slot, corner, sides.z));
    mat2x3 perCell = transpose(mat3x2(unpackHalf2x16(rises.x), unpackHalf2x16(rises.y), unpackHalf2x16(rises.z)));
    vec3 alongX = perCell[0] / (vec3(sides) * HEIGHT_UNIT), alongZ = perCell[1] / (vec3(sides) * HEIGHT_UNIT);
    int first = heightAt(slot, corner);
    ivec2 range = ivec2(first);
    vec3 above = vec3(0);
    for (int z = 0; z <= 4; z++) {
        [[unroll]] for (int x = 0; x <= 4; x++) {
            int height = heightAt(slot, corner + ivec2(x, z));
            range = ivec2(min(range.x, height), max(range.y, height));
            above = max(above, float(height - first) - alongX * float(x) - alongZ * float(z));
        }
    }
    ivec3 ceilings = first + ivec3(ceil(above - alongX * vec3(corner.x & sides - 1) - alongZ * vec3(corner.y & sides - 1)));
    putCeiling(summary + SUMMARY_CEILINGS4 + CEILING_WORDS * (node.y * NODES + node.x), ceilings.x, rises.x);

    ivec4 span = ivec4(range, ceilings.yz);
    spans[node.y][node.x] = span;
    for (int side = 2; side <= NODES; side *= 2) {
        barrier();
        if (((node.x | node.y) & (side - 1)) != 0) continue;
        ivec2 far = node + side / 2;
        span = join(join(span, spans[node.y][far.x]), join(spans[far.y][node.x], spans[far.y][far.x]));
        spans[node.y][node.x] = span;
        int square = (node.y * (NODES / side) + node.x) / side;
        if (4 * side == PATCH_CELLS) {
            tileSummaries[summary + SUMMARY_PATCH_LOW + square] = span.x;
            tileSummaries[summary + SUMMARY_PATCH_HIGH + square] = span.y;
        }
        if (4 * side == sides.y) putCeiling(summary + SUMMARY_CEILINGS16 + CEILING_WORDS * square, span.z, rises.y);
    }
    if (gl_LocalInvocationIndex != 0u) return;
    putCeiling(summary + SUMMARY_CEILINGS64, span.w, rises.z);
    tileSummaries[summary + SUMMARY_STAMP] = int(params.stamp);
    tileTable[jobs[gl_WorkGroupID.x].entry] = slot;
}
