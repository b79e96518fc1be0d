// One invocation lights one pixel and blends it into the picture's history.
// Its neighbours' colours come through shared memory, so the unblended frame
// never needs an image of its own.
#version 460
#include "lib/finish.glsl"
#include "lib/lighting.glsl"
#include "lib/scenery.glsl"
#include "lib/visibility.glsl"
#include "shade/history.glsl"
#include "shade/sun.glsl"

// As large as every device allows: on an H200 it is a tenth faster than 16×8.
const ivec2 GROUP = ivec2(32, 12);

// Without the sun, the snow's finish has half the work to do.
layout(constant_id = 0) const bool SUN_SHINES = true;

layout(local_size_x = GROUP.x, local_size_y = GROUP.y) in;

shared vec4 colours[GROUP.y][GROUP.x]; // as in lib/radiance.glsl
shared vec3 motions[GROUP.y][GROUP.x]; // pixels to the previous frame, and reversed depth

// Covers the unit square evenly over any few pixels, and over any few frames.
vec2 evenDither(ivec2 pixel) {
    const vec2 plastic = vec2(0.7548777, 0.5698403);
    vec2 start = vec2(dot(vec2(pixel), plastic), dot(vec2(pixel), vec2(0.3819660, 0.7071068)));
    return fract(start + float(view.frame & 1023u) * plastic);
}

// What leaves a surface towards the camera.
vec3 radiance(ivec2 pixel, Surface s, vec3 dir) {
    if (s.object == OBJECT_SKY) return vec3(0);
    Finish finish = finishOf(s, -dir, sunDirection());
    vec3 light = s.albedo * finish.gain * resolveLighting(pixel, s) + s.emission;
    if (!SUN_SHINES) return light;
    float sunlit = sunVisibility(pixel, s.object, finish.soakedPosition, finish.soakedNormal, evenDither(pixel));
    return light + sunIlluminance(s.position.y) * finish.sun * sunlit;
}

// What this pixel showed before, held to the colours around it now.
Past trustedHistory(ivec2 pixel) {
    // At the workgroup's border the window slides inwards.
    ivec2 middle = clamp(ivec2(gl_LocalInvocationID.xy), ivec2(1), GROUP - 2);
    vec4 low = colours[middle.y][middle.x], high = low;
    vec3 nearest = motions[middle.y][middle.x];
    [[unroll]] for (int i = 0; i < 9; i++) {
        ivec2 at = middle + ivec2(i % 3, i / 3) - 1;
        low = min(low, colours[at.y][at.x]);
        high = max(high, colours[at.y][at.x]);
        // An edge moves with whatever is in front.
        if (motions[at.y][at.x].z > nearest.z) nearest = motions[at.y][at.x];
    }
    vec2 point = vec2(pixel) + 0.5 + nearest.xy;
    if (!inPicture(ivec2(floor(point)))) return NO_PAST;
    Past past = historyAt(point);
    // Room for the jitter, where the pixel lies at the window's edge.
    vec4 slack = 0.25 * (high - low);
    return Past(clamp(past.colour, max(low - slack, 0.0), high + slack), min(past.weight, MAX_FRAMES - 1.0));
}

void main() {
    // Invocations past the picture's edge repeat it, for their neighbours' sake.
    ivec2 pixel = min(ivec2(gl_GlobalInvocationID.xy), view.size - 1), local = ivec2(gl_LocalInvocationID.xy);
    Surface s = visibleSurface(pixel);
    vec3 dir = normalize(rayThrough(view.lens, samplePoint(pixel)));
    motions[local.y][local.x] = vec3(motionAt(pixel, s), uintBitsToFloat(visibilityAt(pixel).y));
    vec4 colour = vec4(atCamera(pixel, s, radiance(pixel, s, dir)), s.object == OBJECT_SKY ? 1.0 : sqrt(luminance(s.albedo)));
    if (any(isnan(colour)) || any(isinf(colour))) colour = vec4(0);
    colours[local.y][local.x] = colour;
    barrier();
    if (!inPicture(ivec2(gl_GlobalInvocationID.xy))) return;

    Past past = NO_PAST;
    if (view.hasHistory != 0u && params.alone == 0u) past = trustedHistory(pixel);
    float frames = past.weight + 1.0;
    picture[pixel.y * view.size.x + pixel.x] = packRadiance(past.colour + (colour - past.colour) / frames, frames);
}
