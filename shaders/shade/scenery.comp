// One invocation draws the sky in one pixel, or the cloud that is in front of its surface.
#version 460

layout(constant_id = 0) const bool SUN_SHINES = true;
layout(constant_id = 1) const bool CLOUD = true; // false if there is none in these blocks
#define MOON_MAY_SHINE SUN_SHINES

#include "lib/radiance.glsl"
#include "lib/scenery.glsl"
#include "lib/visibility.glsl"
#include "shade/blocks.glsl"

layout(local_size_x = SHADE_GROUP) in;

layout(binding = 1) buffer ShadedBlock { uvec2 shaded[]; };

void main() {
    ivec2 pixel;
    if (!listedPixel(CLOUD ? SHOWS_CLOUD : SHOWS_SKY, pixel)) return;
    uvec2 seen = visibilityAt(pixel);
    // A body may float anywhere, even off the terrain.
    if (!showsSky(seen) && (!CLOUD || (seen.x & BODY_BIT) != 0u)) return;
    int index = pixel.y * view.size.x + pixel.x;
    vec4 colour = !CLOUD || showsSky(seen) ? vec4(0, 0, 0, 1) : unpackColour(shaded[index]);
    colour.rgb = CLOUD ? withScenery(pixel, showsSky(seen), seenPosition(pixel, seen), colour.rgb) : openSky(pixel);
    shaded[index] = packRadiance(finite(colour), 1.0);
}
