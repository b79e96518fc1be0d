// One invocation blends a frame that was shaded on the work grid into one pixel
// of the picture's history. The jitter brings a sample near it every few frames.
#version 460
#include "lib/visibility.glsl"
#include "shade/history.glsl"

layout(local_size_x = 16, local_size_y = 8) in;

// A sample's weight falls by this power of two at one pixel of the picture.
const float SHARPNESS = 6.0;

// The weight of a wide blur, which fills in until a sample has come near.
const float FILL = 0.02;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy), size = params.size;
    if (any(greaterThanEqual(pixel, size))) return;
    vec2 scale = vec2(view.size) / vec2(size), point = (vec2(pixel) + 0.5) * scale;
    ivec2 middle = ivec2(floor(point - view.lens.jitter)), front = clamp(middle, ivec2(0), view.size - 1);

    vec4 sum = vec4(0), low = vec4(3e38), high = vec4(0);
    float weight = 0.0;
    [[unroll]] for (int i = 0; i < 9; i++) {
        ivec2 tap = clamp(middle + ivec2(i % 3, i / 3) - 1, ivec2(0), view.size - 1);
        vec4 colour = unpackColour(shaded[tap.y * view.size.x + tap.x]);
        vec2 apart = samplePoint(tap) - point, pixels = apart / scale;
        float share = exp2(-SHARPNESS * dot(pixels, pixels)) + FILL * exp2(-4.0 * dot(apart, apart));
        sum += colour * share;
        weight += share;
        low = min(low, colour);
        high = max(high, colour);
        // An edge moves with whatever is in front.
        if (visibilityAt(tap).y > visibilityAt(front).y) front = tap;
    }

    Past past = NO_PAST;
    if (view.hasHistory != 0u && params.alone == 0u) {
        vec2 before = vec2(pixel) + 0.5 + seenMotion(front, visibilityAt(front)) / scale;
        if (all(greaterThanEqual(before, vec2(0))) && all(lessThan(before, vec2(size)))) {
            float perFrame = PI / log(2.0) * (scale.x * scale.y / SHARPNESS + FILL / 4.0);
            past = historyAt(before);
            past = Past(clamp(past.colour, low, high), min(past.weight, (MAX_FRAMES - 1.0) * perFrame));
        }
    }
    weight += past.weight;
    picture[pixel.y * size.x + pixel.x] = packRadiance((past.colour * past.weight + sum) / weight, weight);
}
