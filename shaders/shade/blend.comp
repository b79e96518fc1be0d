// One invocation blends one pixel of a shaded frame into the picture's history.
#version 460
#include "lib/visibility.glsl"
#include "shade/history.glsl"

layout(local_size_x = 16, local_size_y = 8) in;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy), front = pixel;
    if (!inPicture(pixel)) return;
    vec4 colour = unpackColour(shaded[pixel.y * view.size.x + pixel.x]), low = colour, high = colour;
    uvec2 nearest = visibilityAt(pixel);
    [[unroll]] for (int i = 0; i < 9; i++) {
        if (i == 4) continue;
        ivec2 tap = clamp(pixel + ivec2(i % 3, i / 3) - 1, ivec2(0), view.size - 1);
        vec4 other = unpackColour(shaded[tap.y * view.size.x + tap.x]);
        low = min(low, other), high = max(high, other);
        // An edge moves with whatever is in front.
        uvec2 seen = visibilityAt(tap);
        if (seen.y > nearest.y) nearest = seen, front = tap;
    }

    // What this pixel showed before, held to the colours around it now.
    Past past = NO_PAST;
    vec2 point = vec2(pixel) + 0.5 + seenMotion(front, nearest);
    if (view.hasHistory != 0u && params.alone == 0u && inPicture(ivec2(floor(point)))) {
        past = historyAt(point);
        // Room for the jitter, which may put all the samples to one side of something thin.
        vec4 slack = 0.25 * (high - low);
        past = Past(clamp(past.colour, max(low - slack, 0.0), high + slack), min(past.weight, MAX_FRAMES - 1.0));
    }
    float frames = past.weight + 1.0;
    picture[pixel.y * view.size.x + pixel.x] = packRadiance(past.colour + (colour - past.colour) / frames, frames);
}
