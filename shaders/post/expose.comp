// One workgroup turns the histogram into this frame's exposure, and empties
// it. Each invocation looks after one bin.
#version 460
#include "post/light.glsl"

layout(local_size_x = METER_BINS) in;

layout(binding = 0) buffer MeterBlock { MeterState meter; };

layout(push_constant) uniform Push { MeterParams params; };

// The meter reads the brighter part of the picture, which is the snow, and
// leaves out the very top, which is lamps and glints. Metering the mean would
// make snow grey, or burn it out whenever dark things fill half the view.
const vec2 METERED_SHARE = vec2(0.78, 0.98);
// At night the lamplit part may be small, and the rest is lifted anyway.
const vec2 NIGHT_SHARE = vec2(0.88, 0.99);

// The key is the exposed value that the metered light is given. It falls with
// the light, as eyes do not adapt all the way: dusk stays dim and night dark.
const vec2 KEYS[] = {
    // cd/m², key
    vec2(0.002, 0.035), // night
    vec2(0.5, 0.26),    // lamplight
    vec2(50.0, 0.32),   // dusk
    vec2(4000.0, 0.95), // day
};

// The reading of a frame with no light in it, which the mean passes over.
const float NO_READING = -1000.0;

shared uint votes[METER_BINS];
shared vec2 sums[METER_BINS];
shared float readings[METER_MEMORY];

// The exposure for metered light; both are in stops.
float exposureFor(float light) {
    // Below night the exposure stays as it is, and the picture fades to black.
    light = max(light, log2(KEYS[0].x));
    float key = log2(KEYS[0].y);
    [[unroll]] for (int i = 1; i < KEYS.length(); i++) {
        vec2 from = log2(KEYS[i - 1]), to = log2(KEYS[i]);
        key = mix(key, to.y, saturate((light - from.x) / (to.x - from.x)));
    }
    return key - light;
}

// Leaves in votes[i] the sum of bins 0 to i.
void accumulate(uint bin, uint own) {
    votes[bin] = own;
    barrier();
    for (uint reach = 1u; reach < METER_BINS; reach *= 2u) {
        uint before = bin >= reach ? votes[bin - reach] : 0u;
        barrier();
        votes[bin] += before;
        barrier();
    }
}

// Adds in a fixed order, so the rounding is the same on every run.
vec2 sumOverBins(uint bin, vec2 own) {
    sums[bin] = own;
    barrier();
    for (uint reach = METER_BINS / 2; reach > 0u; reach /= 2u) {
        if (bin < reach) sums[bin] += sums[bin + reach];
        barrier();
    }
    return sums[0];
}

float rememberedExposure() {
    vec2 sum = vec2(0.0);
    for (uint age = 0u; age < params.frames; age++) {
        if (readings[age] != NO_READING) sum += vec2(readings[age], 1.0);
    }
    return exp2(sum.y > 0.0 ? sum.x / sum.y : exposureFor(METER_FIRST_STOP));
}

// Lamplight is hundreds of times brighter than the land around it. An eye that
// looks at that land adapts to it, so the dimmest light is lifted to the
// exposure that it would have with no lamps.
void adaptToNight() {
    meter.night = params.night;
    meter.liftKnee = params.openSnow;
    meter.lift = params.night > 0.0 ? params.night * max(exp2(exposureFor(log2(params.openSnow))) - meter.exposure, 0.0) : 0.0;
}

void main() {
    uint bin = gl_LocalInvocationIndex;
    if (bin > 0u && bin < METER_MEMORY) readings[bin] = meter.readings[bin - 1u];
    uint own = meter.counts[bin];
    float offset = float(meter.offsets[bin]) / float(max(own, 1u)) / float(METER_BIN_STEPS);
    meter.counts[bin] = meter.offsets[bin] = 0u;

    accumulate(bin, own);
    vec2 metered = mix(METERED_SHARE, NIGHT_SHARE, params.night) * float(votes[METER_BINS - 1]);
    vec2 inside = clamp(vec2(votes[bin] - own, votes[bin]), metered.x, metered.y);
    float stop = METER_FIRST_STOP + (float(bin) + offset) / METER_BINS_PER_STOP;
    vec2 sum = sumOverBins(bin, (inside.y - inside.x) * vec2(stop, 1.0));
    if (bin > 0u && bin < METER_MEMORY) meter.readings[bin] = readings[bin];
    if (bin != 0u) return;

    readings[0] = sum.y > 0.0 ? exposureFor(sum.x / sum.y) : NO_READING;
    meter.readings[0] = readings[0];
    meter.exposure = params.manual > 0.0 ? params.manual : rememberedExposure();
    adaptToNight();
}
