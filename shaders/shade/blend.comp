// One invocation blends a short column of a shaded frame's pixels into the picture's history.
// Each row of three around them then serves three pixels.
#version 460
#include "lib/visibility.glsl"
#include "shade/history.glsl"

layout(local_size_x = 32, local_size_y = 4) in;

// Three pixels side by side, or nine.
struct Around {
    vec4 low, high;
    uint nearest; // reversed depth
    ivec2 front;  // the pixel that has it
};

Around joined(Around a, Around b) {
    return Around(min(a.low, b.low), max(a.high, b.high), max(a.nearest, b.nearest), b.nearest > a.nearest ? b.front : a.front);
}

Around alone(ivec2 pixel) {
    vec4 colour = unpackColour(shaded[pixel.y * view.size.x + pixel.x]);
    return Around(colour, colour, visibilityAt(pixel).y, pixel);
}

Around rowAt(ivec2 pixel, out vec4 colour) {
    pixel.y = clamp(pixel.y, 0, view.size.y - 1);
    Around middle = alone(pixel);
    colour = middle.low;
    return joined(joined(middle, alone(ivec2(max(pixel.x - 1, 0), pixel.y))), alone(ivec2(min(pixel.x + 1, view.size.x - 1), pixel.y)));
}

// What a pixel showed before, held to the colours around it now.
Past trustedHistory(ivec2 pixel, Around around) {
    // An edge moves with whatever is in front.
    vec2 point = vec2(pixel) + 0.5 + seenMotion(around.front, visibilityAt(around.front));
    if (!inPicture(ivec2(floor(point)))) return NO_PAST;
    Past past = historyAt(point);
    // Room for the jitter, which may put all the samples to one side of something thin.
    vec4 slack = 0.25 * (around.high - around.low);
    return Past(clamp(past.colour, max(around.low - slack, 0.0), around.high + slack), min(past.weight, MAX_FRAMES - 1.0));
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy) * ivec2(1, BLEND_ROWS);
    if (!inPicture(pixel)) return;
    vec4 colour, next;
    Around above = rowAt(pixel - ivec2(0, 1), next), level = rowAt(pixel, colour);
    int end = min(pixel.y + BLEND_ROWS, view.size.y);
    [[dont_unroll]] do {
        Around below = rowAt(pixel + ivec2(0, 1), next);
        Past past = NO_PAST;
        if (view.hasHistory != 0u && params.alone == 0u) past = trustedHistory(pixel, joined(joined(level, above), below));
        float frames = past.weight + 1.0;
        picture[pixel.y * view.size.x + pixel.x] = packRadiance(past.colour + (colour - past.colour) / frames, frames);
        above = level, level = below, colour = next;
    } while (++pixel.y < end);
}
