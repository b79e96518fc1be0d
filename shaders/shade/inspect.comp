// One invocation paints one pixel of a debug view of the snow or the sun.
#version 460
#include "layout/shade.glsl"
#include "lib/patch.glsl"
#include "lib/visibility.glsl"
#include "shade/sun.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

layout(push_constant) uniform Push { uint mode; };
layout(binding = 0) readonly buffer ItemBlock { uint items[]; };
layout(binding = 1, rgba8) writeonly uniform image2D target;

// Colours are 8-bit codes, which docs/debug-views.md lists.
const vec3 BLACK = vec3(0), GREY = vec3(96), WHITE = vec3(255);
const int PALETTE_SIZE = 6;
const vec3 PALETTE[PALETTE_SIZE] = vec3[](vec3(213, 94, 0), vec3(240, 228, 66), vec3(0, 158, 115),
                                          vec3(86, 180, 233), vec3(0, 114, 178), vec3(204, 121, 167));

bool builtNow(int level, Patch p) {
    ivec2 vertex = (finestVertex(p, ivec2(0)) >> level) - lod.levels[level].origin;
    return uint(tileSummaries[slotOf(level, vertex) * SUMMARY_WORDS + SUMMARY_STAMP]) == lod.stamp;
}

vec3 wireframe(ivec2 pixel, uint word) {
    uint right = visibilityAt(min(pixel + ivec2(1, 0), view.size - 1)).x;
    uint below = visibilityAt(min(pixel + ivec2(0, 1), view.size - 1)).x;
    uint differs = (word ^ right) | (word ^ below);
    return differs >> TRIANGLE_BITS != 0u ? PALETTE[4] : differs != 0u ? PALETTE[3] : WHITE;
}

vec3 paint(ivec2 pixel) {
    Surface s = visibleSurface(pixel);
    if (s.object == OBJECT_SKY) return BLACK;
    if (mode == INSPECT_NORMAL) return (s.normal * 0.5 + 0.5) * WHITE;
    if (mode == INSPECT_SUN) return sunVisibility(pixel, s.object, s.position, s.normal, vec2(0)) * WHITE;
    if (mode == INSPECT_CASCADE) return view.views == 1 ? GREY : PALETTE[cascadeAt(s.position, 0.0)];
    if (s.object != OBJECT_SNOW) return GREY;

    uint word = visibilityAt(pixel).x;
    Patch p = unpackPatch(items[word >> TRIANGLE_BITS]);
    int level = lod.steps[p.step].level;
    if (mode == INSPECT_LEVEL) return PALETTE[level % PALETTE_SIZE];
    if (mode == INSPECT_STRIDE) return PALETTE[p.step - level];
    if (mode == INSPECT_MORPH) return mix(PALETTE[4], PALETTE[1], morphAt(p.step, lodDistance(s.position.xz)));
    if (mode == INSPECT_BUILT) return builtNow(level, p) ? PALETTE[0] : WHITE;
    return wireframe(pixel, word);
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (inPicture(pixel)) imageStore(target, pixel, vec4(round(paint(pixel)) / WHITE, 1.0));
}
