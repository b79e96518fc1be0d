// One invocation blends a work pixel's light into its history, and estimates
// how much noise the blend still holds.
#version 460
#include "reservoir/queue.glsl"
#include "reservoir/row.glsl"
#include "reservoir/work.glsl"

layout(binding = 0) readonly buffer SurfaceBlock { WorkSurface surfaces[]; };
layout(binding = 1) buffer LinkBlock { Link links[]; };
layout(binding = 2) readonly buffer LampLightBlock { uvec4 rawLamps[]; };
layout(binding = 3) readonly buffer AmbientLightBlock { uvec4 rawAmbient[]; };
layout(binding = 4) readonly buffer LampFreshBlock { Fresh freshLamps[]; };
layout(binding = 5) readonly buffer AmbientFreshBlock { Fresh freshAmbient[]; };
layout(binding = 6) readonly buffer BeforeBlock { WorkLight before[]; };
layout(binding = 7) writeonly buffer AfterBlock { WorkLight after[]; };

// How many frames the history averages: lamps, then ambient light. The lamps'
// shadows are sharp and may move.
const vec2 MEMORY = vec2(12.0, 24.0);

// A reservoir is an average over time too, and two in a row lag and blur. So as
// the history grows to this age, these shares of it come from fresh samples.
const float SETTLED = 3.0;
const vec2 FRESH_SHARE = vec2(0.75, 1.0);

// Neighbours that share a path share its noise, so the filter removes less of it than it reckons.
const float SHARED_NOISE = 3.0;

vec2 freshAt(int index) {
    return vec2(brightness(unpackShared(freshLamps[index].light)), brightness(unpackShared(freshAmbient[index].light)));
}

// Brightness over the like pixels of a 3×3 square.
struct Spread {
    vec2 noise;           // variance about a plane, before reuse: the lamps, then ambient light
    float mean, variance; // of the lamps after reuse
};

Spread spreadAround(ivec2 cell, Site here) {
    vec3 sum = vec3(0), squares = vec3(0), alongX = vec3(0), alongY = vec3(0);
    vec2 lean = vec2(0);
    float total = 0.0;
    [[unroll]] for (int i = 0; i < 9; i++) {
        ivec2 offset = ivec2(i % 3, i / 3) - 1;
        int index = gridIndex(clampToGrid(cell + offset));
        float weight = i == 4 ? 1.0 : likeness(here, siteOf(surfaces[index], view.lens), 1.0);
        vec3 b = vec3(freshAt(index), packedBrightness(rawLamps[index]));
        if (weight == 0.0) b = vec3(0); // the sky has none written
        sum += b * weight;
        squares += b * b * weight;
        alongX += b * (weight * float(offset.x));
        alongY += b * (weight * float(offset.y));
        lean += vec2(offset) * weight;
        total += weight;
    }
    vec3 mean = sum / total, variance = max(squares / total - mean * mean, 0.0);
    // Offsets have a variance of 2/3, and a plane takes 3 of the 9 degrees of freedom.
    alongX = (alongX - mean * lean.x) / total;
    alongY = (alongY - mean * lean.y) / total;
    vec3 noise = 1.5 * max(variance - 1.5 * (alongX * alongX + alongY * alongY), 0.0);
    return Spread(noise.xy, mean.z, variance.z);
}

// Interpolates the history over the taps that show the same surface.
void readHistory(Link link, vec3 normal, out Light lamps, out Light ambient) {
    lamps = NO_LIGHT;
    ambient = NO_LIGHT;
    ivec2 corner = ivec2(floor(link.at));
    vec2 f = link.at - vec2(corner), variance = vec2(0);
    float total = 0.0;
    // The nearest match comes last, and counts only if the others do not.
    [[unroll]] for (int i = 0; i < 5; i++) {
        ivec2 tap = ivec2(i & 1, i >> 1);
        vec2 shares = mix(1.0 - f, f, bvec2(tap));
        float weight = i == 4 ? float(total < 1e-3) : (link.flags & LINK_FIRST_TAP << i) != 0u ? shares.x * shares.y : 0.0;
        if (weight == 0.0) continue;
        WorkLight l = before[i == 4 ? link.nearest : gridIndex(clampToGrid(corner + tap))];
        addLight(lamps, turned(unpackLight(l.lamps), normal), weight);
        addLight(ambient, turned(unpackLight(l.ambient), normal), weight);
        variance += vec2(packedVariance(l.lamps), packedVariance(l.ambient)) * weight;
        total += weight;
    }
    lamps = scaled(lamps, 1.0 / total);
    ambient = scaled(ambient, 1.0 / total);
    // Neighbouring histories share their past, so mixing them removes little noise.
    lamps.variance = variance.x / total;
    ambient.variance = variance.y / total;
}

// From 1 to 0, how much of the lamps' history this frame bears out. It falls
// when the history is far from both the pixel's light and its neighbours'.
float trust(Light history, float own, Spread spread) {
    float level = brightness(history.colour), stray = min(abs(level - own), abs(level - spread.mean));
    // Nine pixels can all miss a lamp that is rarely seen, so darkness takes more proof.
    float leash = sqrt(spread.variance + (spread.mean < level ? 4.0 * history.variance : 0.0));
    // Squared, or a shadow that has plainly gone would leave a whole leash of itself behind.
    float share = stray > leash ? leash / stray : 1.0;
    return share * share;
}

// What a pixel adds to its history. The hue of a reservoir's one sample would
// leave coloured blotches, so its light takes its tint instead.
Light incoming(uvec4 raw, Fresh fresh, float freshShare) {
    Light l = unpackLight(raw);
    if (!samplingHas(SAMPLING_REUSED)) return l;
    vec3 unshared = unpackShared(fresh.unshared), colour = unshared + unpackTint(fresh.tint) * max(worth(l.colour - unshared), 0.0);
    colour = mix(colour, unpackShared(fresh.light), freshShare);
    return Light(colour, l.gradient * (brightness(colour) / max(brightness(l.colour), 1e-30)), 0.0);
}

Light blend(Light history, Light now, float share) {
    Light sum = scaled(now, share);
    addLight(sum, history, 1.0 - share);
    return sum;
}

void main() {
    ivec2 cell;
    if (!dequeue(QUEUE_SURFACES, cell)) return;
    int index = gridIndex(cell);
    Site here = siteOf(surfaces[index], view.lens);
    if (samplingHas(SAMPLING_RAW)) {
        after[index] = WorkLight(rawLamps[index], rawAmbient[index]);
        return;
    }

    float age = float(ageOf(surfaces[index]));
    vec2 freshShare = FRESH_SHARE * saturate(age / SETTLED);
    Light lamps = incoming(rawLamps[index], freshLamps[index], freshShare.x);
    Light ambient = incoming(rawAmbient[index], freshAmbient[index], freshShare.y);
    Spread spread = spreadAround(cell, here);
    lamps.variance = spread.noise.x;
    ambient.variance = spread.noise.y;

    if (age > 0.0) {
        Light oldLamps, oldAmbient;
        readHistory(links[index], here.normal, oldLamps, oldAmbient);

        // Reuse makes successive frames alike, which hides their noise. The
        // samples before reuse are independent, so they show it. A young pixel asks its neighbours too.
        vec2 surprise = freshAt(index) - vec2(brightness(oldLamps.colour), brightness(oldAmbient.colour));
        vec2 variance = mix(spread.noise, surprise * surprise, saturate(age / float(YOUNG)));
        ambient.variance = variance.y * (isThrifty(surfaces[index]) ? SHARED_NOISE : 1.0);

        vec2 share = 1.0 / min(vec2(age + 1.0), MEMORY);
        float trusted = trust(oldLamps, packedBrightness(rawLamps[index]), spread), kept = trusted * (1.0 - share.x);
        links[index].flags |= uint(round(255.0 * kept)) << LINK_TRUST;
        // What trust takes from the history goes to the reservoirs. A bright sample
        // lowers it, so the fresh light would then count for too much.
        lamps = incoming(rawLamps[index], freshLamps[index], freshShare.x * trusted * share.x / (1.0 - kept));
        lamps.variance = variance.x;
        lamps = blend(oldLamps, lamps, 1.0 - kept);
        ambient = blend(oldAmbient, ambient, share.y);
    }
    after[index] = WorkLight(packLight(lamps), packLight(ambient));
}
