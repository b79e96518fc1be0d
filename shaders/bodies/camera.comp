// One invocation traces one pixel's ray against the bodies and the tubes, and
// puts what it meets in the visibility buffer if that is nearer than what is there.
#version 460
#include "bodies/camera.glsl"

layout(binding = 0) buffer VisibilityBlock { uvec2 visibility[]; };

void main() {
    ivec2 pixel;
    if (!listedPixel(pixel)) return;
    int address = pixel.y * view.size.x + pixel.x;
    uint drawn = visibility[address].y;
    uvec2 met = tracePixel(pixel, drawn == 0u ? ENDLESS : NEAR_PLANE / uintBitsToFloat(drawn));
    if (met.y > drawn) visibility[address] = met;
}
