// One invocation merges into a work pixel's reservoir the one that its surface
// had on the previous frame.
#version 460
#include "reservoir/merge.glsl"

layout(binding = 0) readonly buffer SurfaceBlock { WorkSurface surfaces[]; };
layout(binding = 1) readonly buffer BeforeBlock { WorkSurface surfacesBefore[]; };
layout(binding = 2) readonly buffer LinkBlock { Link links[]; };
layout(binding = 3) readonly buffer KeptBlock { Reservoir kept[]; };
layout(binding = 4) buffer RowBlock { Reservoir rows[]; };
layout(binding = 5) writeonly buffer LightBlock { WorkLight lights[]; };

void main() {
    ivec2 cell = ivec2(gl_GlobalInvocationID.xy);
    if (!inGrid(cell)) return;
    int index = gridIndex(cell), before = links[index].nearest;
    if (before < 0) return;

    Site there = siteOf(surfacesBefore[before], view.before);
    there.position -= view.eyeShift;

    Rng rng = workRng(cell, STREAM_TEMPORAL);
    Reservoir r = rows[index];
    lights[index].lamps = packLight(merge(r, siteOf(surfaces[index], view.lens), kept[before], there, true, random(rng)));
    rows[index] = r;
}
