// Brings the work grid's light up to the picture's pixels.
#ifndef LIB_LIGHTING
#define LIB_LIGHTING
#include "lib/light.glsl"
#include "lib/sky.glsl"
#include "lib/surface.glsl"

layout(std430, binding = LIGHTING_BINDING) readonly buffer LitSurfaceBlock { WorkSurface litSurfaces[]; };
layout(std430, binding = LIGHTING_BINDING + 1) readonly buffer WorkLightBlock { WorkLight workLights[]; };

vec3 workLightOn(int index, vec3 normal) {
    WorkLight l = workLights[index];
    return colourOn(l.lamps, normal) + colourOn(l.ambient, normal);
}

// Of a square of four work pixels, the one that seems most like a site. It is a quick guess.
int likestOf(ivec2 corner, Site here) {
    const float perDepth = 30.0, otherObject = 1.0; // against one unit of a packed normal
    vec2 normal = unpackSnorm2x16(packNormal(here.normal));
    int best = 0;
    float least = 3e38;
    [[unroll]] for (int i = 0; i < 4; i++) {
        int index = gridIndex(clampToGrid(corner + ivec2(i & 1, i >> 1)));
        WorkSurface w = litSurfaces[index];
        vec2 turn = abs(unpackSnorm2x16(w.normal) - normal);
        float unlike = turn.x + turn.y + abs(w.depth - here.depth) * (perDepth / here.depth) + (objectOf(w) == here.object ? 0.0 : otherObject);
        if (objectOf(w) == OBJECT_SKY) unlike = 1e38;
        if (unlike < least) least = unlike, best = index;
    }
    return best;
}

// For a surface too thin for the four work pixels around it to show: the likest in each
// quarter of the sixteen around it, and the open sky if those show nothing at all.
vec3 strayLighting(ivec2 corner, Site here) {
    const float anyWeight = 1e-3, otherObject = 0.1;
    vec4 sum = vec4(0);
    int quarter = 0;
    [[dont_unroll]] do {
        int index = likestOf(corner + 2 * ivec2(quarter & 1, quarter >> 1) - 1, here);
        Site other = siteOf(litSurfaces[index], view.lens);
        float near = min(here.depth, other.depth) / max(here.depth, other.depth);
        float weight = likeness(here, other, 2.0) + anyWeight * near * near * (1.1 + dot(here.normal, other.normal));
        if (other.object != here.object) weight *= otherObject;
        if (other.object != OBJECT_SKY) sum += vec4(workLightOn(index, here.normal), 1.0) * weight;
    } while (++quarter < 4);
    return sum.a > 1e-9 ? sum.rgb / sum.a : skyRadiance(normalize(here.normal + vec3(0.0, 1.5, 0.0)));
}

// All light but the direct sun: the surface sends out its albedo times this.
vec3 resolveLighting(ivec2 pixel, Surface s) {
    const float leastWeight = 0.01, otherObject = 0.02;
    Site here = Site(s.position, s.normal, max(project(view.lens, s.position).z, NEAR_PLANE), s.object);

    // Work pixels lie on pixels of the picture, so not evenly at every scale.
    ivec2 low = clampToGrid(ivec2(floor((vec2(pixel) + 0.99) / gridPitch() - 0.5))), high = clampToGrid(low + 1);
    ivec4 indices = ivec4(gridIndex(low), gridIndex(ivec2(high.x, low.y)), gridIndex(ivec2(low.x, high.y)), gridIndex(high));
    WorkSurface taps[4] = {litSurfaces[indices.x], litSurfaces[indices.y], litSurfaces[indices.z], litSurfaces[indices.w]};
    ivec2 from = pixelOf(taps[0]), to = pixelOf(taps[3]);
    vec2 f = saturate(vec2(pixel - from) / vec2(max(to - from, 1)));

    vec4 sum = vec4(0);
    [[unroll]] for (int i = 0; i < 4; i++) {
        bvec2 far = bvec2(i & 1, i >> 1);
        vec2 share = mix(1.0 - f, f, far);
        // The four lie on a rectangle, so they can share most of the work on their rays.
        ivec2 at = mix(from, to, far);
        Site other = Site(unproject(view.lens, samplePoint(at), taps[i].depth), unpackNormal(taps[i].normal), taps[i].depth, objectOf(taps[i]));
        float weight = share.x * share.y * likeness(here, other, 1.0) * (other.object == here.object ? 1.0 : otherObject);
        vec3 light = workLightOn(indices[i], s.normal); // anything at all, for the sky
        sum += vec4(weight > 0.0 ? light : vec3(0), 1.0) * weight;
    }
    return sum.a > leastWeight ? sum.rgb / sum.a : strayLighting(low, here);
}

#endif
