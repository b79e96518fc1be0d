// One invocation gives a work pixel a new reservoir: it resamples lamps from
// the light grid, and sends a shadow ray to the one that it keeps.
#version 460
#include "reservoir/work.glsl"
#include "reservoir/grid.glsl"
#include "reservoir/replay.glsl"
#include "trace/trace.glsl"

layout(binding = 0) readonly buffer SurfaceBlock { WorkSurface surfaces[]; };
layout(binding = 1) writeonly buffer RowBlock { Reservoir rows[]; };
layout(binding = 2) writeonly buffer LightBlock { WorkLight lights[]; };
layout(binding = 3) writeonly buffer FreshBlock { float fresh[]; };

void main() {
    ivec2 cell = ivec2(gl_GlobalInvocationID.xy);
    if (!inGrid(cell)) return;
    int index = gridIndex(cell);
    Site site = siteOf(surfaces[index], view.lens);

    Reservoir r = emptyReservoir(1.0);
    Light light = NO_LIGHT;
    if (site.object != OBJECT_SKY && lampSet.count > 0) {
        Rng rng = workRng(cell, STREAM_SAMPLE);
        Pick pick = pickLamp(site.position, site.normal, sampling.candidates, evenPoint(cell, STREAM_SAMPLE), rng);
        Reservoir picked = lampSample(pick.lamp, random2(rng), pick.weight);
        LampRay ray = replay(picked, site);
        picked.target = brightness(ray.light);
        if (picked.target * picked.weight > 0.0 && !occluded(rayOrigin(site.position, site.normal), ray.dir, ray.dist, SHARP)) {
            r = picked;
            light = lightAlong(ray, site, r.weight);
        }
    }
    rows[index] = r;
    lights[index].lamps = packLight(light);
    fresh[index] = brightness(light.colour);
}
