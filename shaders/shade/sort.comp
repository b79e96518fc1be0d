// One invocation puts one block of pixels in the list of each kind of thing that it shows.
#version 460
#define BLOCK_ACCESS restrict
#include "lib/scenery.glsl"
#include "lib/visibility.glsl"
#include "shade/blocks.glsl"

// Narrow, so that blocks that follow each other in a list lie close together.
layout(local_size_x = 4, local_size_y = 32) in;

shared uint counts[BLOCK_LISTS], firsts[BLOCK_LISTS];

// A bit for each list.
uint kindsIn(ivec2 first) {
    uint kinds = 0u, farthest = ~0u;
    [[unroll]] for (uint n = 0u; n < BLOCK_PIXELS; n++) {
        uvec2 seen = visibilityAt(min(first + withinBlock(n), view.size - 1));
        kinds |= 1u << (showsSky(seen) ? SHOWS_SKY : (seen.x & (BODY_BIT | PROP_BIT)) == 0u ? SHOWS_SNOW : SHOWS_OBJECTS);
        farthest = min(farthest, seen.y);
    }
    vec3 ray = rayThrough(view.lens, vec2(first + BLOCK / 2));
    float spread = length(vec2(BLOCK / 2)) * pixelAngle(), longest = length(ray) + spread;
    bool clouded = mayBeClouded((ray.y - spread) / longest, longest * seenDepth(uvec2(0u, max(farthest, 1u))));
    return clouded ? kinds & ~(1u << SHOWS_SKY) | 1u << SHOWS_CLOUD : kinds;
}

void main() {
    uint thread = gl_LocalInvocationIndex, places[BLOCK_LISTS];
    if (thread < BLOCK_LISTS) counts[thread] = 0u;
    barrier();
    ivec2 first = ivec2(gl_GlobalInvocationID.xy) * BLOCK;
    uint kinds = inPicture(first) ? kindsIn(first) : 0u;
    [[unroll]] for (int list = 0; list < BLOCK_LISTS; list++) places[list] = atomicAdd(counts[list], kinds >> list & 1u);
    barrier();
    if (thread < BLOCK_LISTS && counts[thread] > 0u) {
        uint start = atomicAdd(lists[thread].count, counts[thread]), perRow = GROUP_BLOCKS * params.columns;
        atomicMax(lists[thread].groups[1], (start + counts[thread] + perRow - 1u) / perRow);
        firsts[thread] = start;
    }
    barrier();
    [[unroll]] for (int list = 0; list < BLOCK_LISTS; list++) {
        if ((kinds >> list & 1u) != 0u) blocks[list * params.room + firsts[list] + places[list]] = uint(first.y << 16 | first.x);
    }
}
