// One invocation colours a pixel of the picture from one work pixel, for a debug view.
#version 460
#include "lib/visibility.glsl"
#include "reservoir/row.glsl"

layout(local_size_x = WORK_GROUP, local_size_y = WORK_GROUP) in;
layout(push_constant) uniform ShowBlock { uint shown; };
layout(binding = 0) readonly buffer SurfaceBlock { WorkSurface surfaces[]; };
layout(binding = 1) readonly buffer LinkBlock { Link links[]; };
layout(binding = 2) readonly buffer LampLightBlock { uvec4 rawLamps[]; };
layout(binding = 3) readonly buffer AmbientLightBlock { uvec4 rawAmbient[]; };
layout(binding = 4, rgba8) writeonly uniform image2D picture;
layout(binding = 5) readonly buffer LampRowBlock { Reservoir lampRows[]; };
layout(binding = 6) readonly buffer AmbientRowBlock { Reservoir ambientRows[]; };

const vec3 BLACK = vec3(0), RED = vec3(1, 0, 0), GREEN = vec3(0, 1, 0), BLUE = vec3(0, 0, 1), YELLOW = vec3(1, 1, 0), WHITE = vec3(1);

// Codes for the domains, and for the shifts, in their order.
const vec3 PALETTE[9] = vec3[](BLACK, vec3(213, 94, 0), vec3(240, 228, 66), vec3(0, 158, 115), vec3(86, 180, 233),
                               vec3(204, 121, 167), vec3(255), vec3(0, 114, 178), vec3(96));

// Each frame of confidence adds this many codes.
const int CONFIDENCE_STEP = 8;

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

// The work pixel's reservoir that holds more of its light.
Reservoir strongerAt(int index) {
    Reservoir lamps = lampRows[index], ambient = ambientRows[index];
    return estimateOf(lamps) > estimateOf(ambient) ? lamps : ambient;
}

vec3 colourOf(int index, bool sky) {
    uint flags = links[index].flags;
    if (shown == SHOW_DISOCCLUSION || shown == SHOW_REJECTION) return rejectionColour(flags & LINK_REJECTION);
    if (sky) return BLACK;
    if (shown == SHOW_BUDGET) return (flags & LINK_SPATIAL) != 0u ? GREEN : BLUE;
    if (objectOf(surfaces[index]) == OBJECT_SKY) return BLACK;
    if (shown == SHOW_LIGHTING) return lightingColour(WorkLight(rawLamps[index], rawAmbient[index]));
    if (shown == SHOW_SHIFT) return PALETTE[shiftOf(strongerAt(index))] / 255.0;
    if (shown == SHOW_DOMAIN) return PALETTE[domainOf(strongerAt(index))] / 255.0;
    if (shown == SHOW_CONFIDENCE) return vec3(CONFIDENCE_STEP * min(confidenceOf(lampRows[index]), confidenceOf(ambientRows[index]))) / 255.0;
    return vec3(bitfieldExtract(flags, shown == SHOW_TRUST ? LINK_TRUST : LINK_PRESSURE, 8)) / 255.0;
}

void main() {
    ivec2 at = ivec2(gl_GlobalInvocationID.xy), size = imageSize(picture);
    if (any(greaterThanEqual(at, size))) return;
    ivec2 pixel = (2 * at + 1) * view.size / (2 * size);
    uint object = seenObject(visibilityAt(pixel));
    imageStore(picture, at, vec4(colourOf(workPixelFor(pixel, object), object == OBJECT_SKY), 1.0));
}
