// One invocation exposes one pixel, tone-maps it and writes its sRGB code.
#version 460
#include "post/light.glsl"

layout(local_size_x = 16, local_size_y = 8) in;

layout(push_constant) uniform Push { PostSizes sizes; };
layout(binding = 0) readonly buffer RadianceBlock { uvec2 radiance[]; };
layout(binding = 1) readonly buffer GlareBlock { uint glare[]; };
layout(binding = 2) uniform sampler2D bloom;
layout(binding = 3) readonly buffer MeterBlock { MeterState meter; };
layout(binding = 4, rgba8) writeonly uniform image2D picture;

#include "lib/glare.glsl"

const float MIDDLE_GREY = 0.18;
const float CONTRAST = 1.15;
const float SATURATION = 1.12;
// Light this far over white has saturated every channel; the cap keeps squares finite.
const float OVEREXPOSED = 1e6;
// A curve on each channel turns bright orange yellow and bleaches a sunset. One
// on the largest channel keeps colours exact, but flat. This is the second's share.
const float COLOR_KEEPING = 0.35;
// The exposed value at which any colour is half way to white. Without that
// fading, a lamp of a pure colour would glow like neon however bright it is.
const float BURN_OUT = 9.0;

// Rises from 0 towards 1 and never clips. Its long shoulder leaves sunlit snow
// the contrast that shows its relief.
vec3 toneCurve(vec3 x) {
    x = MIDDLE_GREY * pow(max(x / MIDDLE_GREY, 1e-12), vec3(CONTRAST));
    return x * inversesqrt(1.0 + x * x);
}

float largest(vec3 v) { return max(v.r, max(v.g, v.b)); }

vec3 toneMap(vec3 color) {
    color = clamp(mix(vec3(luminance(color)), color, SATURATION), 0.0, OVEREXPOSED);
    float peak = max(largest(color), 1e-12);
    float whiteness = peak * peak / (peak * peak + BURN_OUT * BURN_OUT);
    vec3 separate = toneCurve(color);
    float top = largest(separate);
    return mix(mix(separate, top * color / peak, COLOR_KEEPING), vec3(top), whiteness);
}

// At night the eye gets partly used to lamplight, and snow under it is no longer orange.
vec3 whiteBalance() { return mix(vec3(1), vec3(0.93, 1.02, 1.15), meter.night); }

// Exposes radiance as the eye does at night. It depends on the pixel alone, so
// it makes no halos, and it rises with the light, so it makes no rings.
// What is lifted is the light on a surface, so dark things under a lamp stay dark.
vec3 expose(vec3 light, float pallor) {
    const vec3 nightBlue = vec3(0.44, 1.0, 2.65); // of luminance 1
    const float mostBlue = 0.6, conesWake = 0.1;  // the second in cd/m²
    const float mostLift = 0.9;                   // in units of open snow, so as not to wash out lit streets
    const float darkest = 0.03;                   // albedo
    float level = luminance(light), albedo = max(pallor * pallor, darkest);
    if (meter.night == 0.0 || level < 1e-9) return light * meter.exposure;
    float above = log(1.0 + level / (albedo * meter.liftKnee));
    float lifted = meter.lift * meter.liftKnee * albedo * above * inversesqrt(1.0 + above * above / (mostLift * mostLift));
    // Rods are nearly blind to red, so lamplight keeps its warmth.
    float cool = min(1.4 * light.b / level, 1.0);
    float blue = mostBlue * meter.night * cool * cool / (1.0 + level / (albedo * conesWake));
    // The lift is moonlight whatever else shines, so shadows between lamps are blue.
    vec3 seen = light * whiteBalance();
    return mix(seen, nightBlue * level, blue) * meter.exposure + mix(seen / level, nightBlue, mostBlue) * lifted;
}

vec3 encodeSrgb(vec3 x) { return mix(1.055 * pow(x, vec3(1.0 / 2.4)) - 0.055, 12.92 * x, lessThan(x, vec3(0.0031308))); }

// The R2 sequence in fixed point: an even threshold pattern with little grain.
// It stays clear of 0 and 1, so that black and white stay exact.
float ditherThreshold(uvec2 pixel) {
    uint phase = pixel.x * 3242174889u + pixel.y * 2447445414u;
    return (float(phase >> 26u) + 0.5) / 64.0;
}

vec3 lampsAt(vec2 point) {
    Window w = spotsAround(sizes.grid, point);
    vec3 sum = vec3(0);
    ivec2 cell;
    do {
        if (!nextSpot(w, cell)) break;
        Spot s = spotIn(sizes.grid, cell);
        sum += s.light * spotProfile(s, point);
    } while (w.bits != uvec2(0));
    return sum;
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    ivec2 size = imageSize(picture);
    if (any(greaterThanEqual(pixel, size))) return;

    vec2 uv = (vec2(pixel) + 0.5) / vec2(size);
    float sharp = 1.0 - sizes.bloomShare;
    vec3 veil = sharp * lampsAt(uv * vec2(sizes.grid)) + sizes.bloomShare * BLOOM_UNIT * smoothSample(bloom, uv);
    vec4 colour = unpackColour(radiance[pixel.y * size.x + pixel.x]);
    vec3 light = expose(sharp * colour.rgb, colour.a) + veil * whiteBalance();
    vec3 code = floor(255.0 * encodeSrgb(toneMap(light)) + ditherThreshold(uvec2(pixel)));
    imageStore(picture, pixel, vec4(code / 255.0, 1.0));
}
