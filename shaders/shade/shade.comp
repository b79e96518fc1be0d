// One invocation lights one pixel that shows snow, or else one that shows a body or a prop.
#version 460

// Without the sun or the moon, the snow's finish and the air have half the work to do.
layout(constant_id = 0) const bool SUN_SHINES = true;
layout(constant_id = 1) const bool OBJECTS = false;
#define MOON_MAY_SHINE SUN_SHINES

#include "lib/finish.glsl"
#include "lib/lighting.glsl"
#include "lib/radiance.glsl"
#include "lib/visibility.glsl"
#include "shade/blocks.glsl"
#include "shade/sun.glsl"

layout(local_size_x = SHADE_GROUP) in;

layout(binding = 1) writeonly buffer ShadedBlock { uvec2 shaded[]; };

// Covers the unit square evenly over any few pixels, and over any few frames.
vec2 evenDither(ivec2 pixel) {
    const vec2 plastic = vec2(0.7548777, 0.5698403);
    vec2 start = vec2(dot(vec2(pixel), plastic), dot(vec2(pixel), vec2(0.3819660, 0.7071068)));
    return fract(start + float(view.frame & 1023u) * plastic);
}

// What leaves a surface towards the camera.
vec3 radiance(ivec2 pixel, Surface s, vec3 dir) {
    Finish finish = finishOf(s, !OBJECTS, -dir, sunDirection());
    vec3 light = s.albedo * finish.gain * resolveLighting(pixel, s) + s.emission;
    if (!SUN_SHINES) return light;
    float sunlit = sunVisibility(pixel, s.object, finish.soakedPosition, finish.soakedNormal, evenDither(pixel));
    return light + sunIlluminance(s.position.y) * finish.sun * sunlit;
}

void main() {
    ivec2 pixel;
    if (!listedPixel(OBJECTS ? SHOWS_OBJECTS : SHOWS_SNOW, pixel)) return;
    uvec2 seen = visibilityAt(pixel);
    if (showsSky(seen) || OBJECTS != ((seen.x & (BODY_BIT | PROP_BIT)) != 0u)) return;
    vec3 p = seenPosition(pixel, seen), dir = normalize(rayThrough(view.lens, samplePoint(pixel)));
    Surface s = OBJECTS ? objectSurface(seen, p) : seenSnowSurface(p);
    vec4 colour = vec4(aerial(radiance(pixel, s, dir), dir, length(p)), sqrt(luminance(s.albedo)));
    shaded[pixel.y * view.size.x + pixel.x] = packRadiance(finite(colour), 1.0);
}
