// One invocation traces the sun's ray for a work pixel that no cascade holds.
#version 460
#include "lib/cascades.glsl"
#include "lib/lighting.glsl"
#include "shade/far.glsl"
#include "trace/trace.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

layout(binding = 0) writeonly buffer FarBlock { uint answers[]; };

// Past the last cascade's fade, so that a pixel in it finds its neighbours answered.
const float MARGIN = 1.5;

// The picture's jitter spans one of its pixels. This stretches it over the work pixel,
// along the surface, or the edges of shadows would show the grid's steps.
vec3 spreadOut(Site site) {
    const float farthest = 6.0; // pixels' widths, for ground seen edge-on
    vec2 step = view.lens.jitter * (gridPitch() - 1.0) * (site.depth * pixelAngle());
    vec3 across = view.lens.right * step.x - view.lens.up * step.y, sight = normalize(site.position);
    return site.position + across + sight * (dot(across, site.normal) / max(-dot(sight, site.normal), 1.0 / farthest));
}

void main() {
    ivec2 cell = ivec2(gl_GlobalInvocationID.xy);
    if (!inGrid(cell)) return;
    Site site = siteOf(litSurfaces[gridIndex(cell)], view.lens);
    bool surface = site.object != OBJECT_SKY;
    // The snow's normal has crags in it, which cast no shadows.
    bool facing = site.object == OBJECT_SNOW || dot(site.normal, sunDirection()) > 0.0;
    int cascade = cascadeAt(site.position, MARGIN);
    bool far = cascade == CASCADE_COUNT, lit = false;
    vec3 origin = rayOrigin(site.object == OBJECT_SNOW ? spreadOut(site) : site.position, site.normal);
    if (surface && facing && far) lit = !occluded(origin, sunDirection(), RAY_END, SHARP);
    // At a grazing angle, far ground may have none but near neighbours.
    if (surface && facing && !far) lit = roughlyLit(cascade, site.position);
    uint answer = floatBitsToUint(site.depth) & ~(FAR_LIT | FAR_UNSURE) | (lit ? FAR_LIT : 0u) | (far && facing ? 0u : FAR_UNSURE);
    answers[gridIndex(cell)] = surface ? answer : 0u;
}
