// One invocation colours a pixel of the picture from one work pixel, for a debug view.
#version 460
#include "lib/light.glsl"
#include "lib/visibility.glsl"

layout(local_size_x = WORK_GROUP, local_size_y = WORK_GROUP) in;
layout(push_constant) uniform ShowBlock { uint shown; };
layout(binding = 0) readonly buffer SurfaceBlock { WorkSurface surfaces[]; };
layout(binding = 1) readonly buffer LinkBlock { Link links[]; };
layout(binding = 2) readonly buffer RawBlock { WorkLight raw[]; };
layout(binding = 3, rgba8) writeonly uniform image2D picture;

const vec3 BLACK = vec3(0), RED = vec3(1, 0, 0), GREEN = vec3(0, 1, 0), BLUE = vec3(0, 0, 1), YELLOW = vec3(1, 1, 0), WHITE = vec3(1);

// The lighting view runs from black to white over these powers of ten, in cd/m².
const float DARKEST = -2.0, BRIGHTEST = 4.0;

// The work pixel that covers a pixel or, where that shows another object, the
// nearest one that shows the pixel's.
int workPixelFor(ivec2 pixel, uint object) {
    ivec2 cell = (2 * pixel + 1) * view.grid / (2 * view.size);
    int best = gridIndex(cell), least = 1 << 30;
    if (objectOf(surfaces[best]) == object) return best;
    for (int i = 0; i < 9; i++) {
        int index = gridIndex(clampToGrid(cell + ivec2(i % 3, i / 3) - 1));
        ivec2 apart = pixelOf(surfaces[index]) - pixel;
        int squared = apart.x * apart.x + apart.y * apart.y;
        if (objectOf(surfaces[index]) != object || squared >= least) continue;
        best = index;
        least = squared;
    }
    return best;
}

vec3 rejectionColour(uint code) {
    if (code == REJECT_OUTSIDE) return RED;
    if (code == REJECT_COVERED) return GREEN;
    if (code == REJECT_SUPPORT) return BLUE;
    if (shown == SHOW_DISOCCLUSION) return code == REJECT_RESET ? RED : BLACK;
    return code == REJECT_EDGE ? YELLOW : code == REJECT_RESET ? WHITE : BLACK;
}

vec3 lightingColour(WorkLight l) {
    vec3 colour = unpackLight(l.lamps).colour + unpackLight(l.ambient).colour;
    float peak = max(max(colour.r, colour.g), max(colour.b, 1e-30));
    return sqrt(colour / peak) * saturate((log2(peak) / log2(10.0) - DARKEST) / (BRIGHTEST - DARKEST));
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!inPicture(pixel)) return;
    uint object = seenObject(visibilityAt(pixel));
    int index = workPixelFor(pixel, object);
    uint flags = links[index].flags;

    vec3 colour;
    if (shown == SHOW_BUDGET) colour = object == OBJECT_SKY ? BLACK : (flags & LINK_SPATIAL) != 0u ? GREEN : BLUE;
    else if (shown == SHOW_LIGHTING) colour = lightingColour(raw[index]);
    else colour = rejectionColour(flags & LINK_REJECTION);
    imageStore(picture, pixel, vec4(colour, 1.0));
}
