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
    return turned(unpackLight(l.lamps), normal).colour + turned(unpackLight(l.ambient), normal).colour;
}

// For a surface too thin for the four work pixels around it to show: the best
// of the sixteen around it, and the open sky if those show nothing at all.
vec3 strayLighting(ivec2 corner, Site here) {
    const float skyWeight = 1e-9, anyWeight = 1e-3, otherObject = 0.1;
    vec4 sum = vec4(skyRadiance(normalize(here.normal + vec3(0.0, 1.5, 0.0))), 1.0) * skyWeight;
    [[dont_unroll]] for (int i = 0; i < 16; i++) {
        int index = gridIndex(clampToGrid(corner + ivec2(i & 3, i >> 2) - 1));
        Site other = siteOf(litSurfaces[index], view.lens);
        if (other.object == OBJECT_SKY) continue;
        float near = min(here.depth, other.depth) / max(here.depth, other.depth);
        float weight = likeness(here, other, 2.0) + anyWeight * near * near * (1.1 + dot(here.normal, other.normal));
        if (other.object != here.object) weight *= otherObject;
        sum += vec4(workLightOn(index, here.normal), 1.0) * weight;
    }
    return sum.rgb / sum.a;
}

// All light but the direct sun: the surface sends out its albedo times this.
vec3 resolveLighting(ivec2 pixel, Surface s) {
    const float leastWeight = 0.01, otherObject = 0.02;
    Site here = Site(s.position, s.normal, max(project(view.lens, s.position).z, NEAR_PLANE), s.object);

    // Work pixels lie on pixels of the picture, so not evenly at every scale.
    ivec2 low = clampToGrid(ivec2(floor((vec2(pixel) + 0.99) / gridPitch() - 0.5))), high = clampToGrid(low + 1);
    ivec2 from = pixelOf(litSurfaces[gridIndex(low)]), to = pixelOf(litSurfaces[gridIndex(high)]);
    vec2 f = saturate(vec2(pixel - from) / vec2(max(to - from, 1)));

    vec4 sum = vec4(0);
    [[unroll]] for (int i = 0; i < 4; i++) {
        bvec2 far = bvec2(i & 1, i >> 1);
        vec2 share = mix(1.0 - f, f, far);
        int index = gridIndex(mix(low, high, far));
        Site other = siteOf(litSurfaces[index], view.lens);
        float weight = share.x * share.y * likeness(here, other, 1.0) * (other.object == here.object ? 1.0 : otherObject);
        sum += vec4(workLightOn(index, s.normal), 1.0) * weight;
    }
    return sum.a > leastWeight ? sum.rgb / sum.a : strayLighting(low, here);
}

#endif
