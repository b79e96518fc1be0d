// One invocation averages the picture over one texel of the finest bloom
// level, and enters that average in the light meter's histogram.
#version 460
#include "post/light.glsl"

layout(local_size_x = 16, local_size_y = 8) in;

layout(push_constant) uniform Push { PostSizes sizes; };
layout(binding = 0) readonly buffer RadianceBlock { uvec2 radiance[]; };
layout(binding = 1) writeonly buffer GatheredBlock { uvec2 gathered[]; };
layout(binding = 2) buffer MeterBlock { MeterState meter; };

const uint GROUP_SIZE = gl_WorkGroupSize.x * gl_WorkGroupSize.y;

// Integers, whose sums do not depend on the order of the atomics.
shared uint counts[METER_BINS];
shared uint offsets[METER_BINS];

// The mean over one texel of a coarser grid. Each pixel counts by its area
// inside, so no light is lost or gained whatever the two sizes are.
vec3 boxAverage(ivec2 texel, ivec2 size) {
    // In units of 1/size of a pixel, where all edges are integers.
    ivec2 span = sizes.picture;
    ivec2 low = texel * span;
    ivec2 high = low + span;
    ivec2 first = low / size;
    ivec2 last = (high - 1) / size;
    vec3 sum = vec3(0.0);
    for (int y = first.y; y <= last.y; y++) {
        for (int x = first.x; x <= last.x; x++) {
            ivec2 pixel = ivec2(x, y);
            vec2 overlap = vec2(min(high, (pixel + 1) * size) - max(low, pixel * size));
            sum += overlap.x * overlap.y * unpackRadiance(radiance[y * span.x + x]);
        }
    }
    return sum / (float(span.x) * float(span.y));
}

// The offset within the bin lets the reading move smoothly with the light.
void vote(float light) {
    if (light < exp2(METER_FIRST_STOP)) return;
    float at = clamp((log2(light) - METER_FIRST_STOP) * METER_BINS_PER_STOP, 0.0, float(METER_BINS - 1));
    atomicAdd(counts[uint(at)], 1u);
    atomicAdd(offsets[uint(at)], uint(round(fract(at) * float(METER_BIN_STEPS))));
}

void main() {
    for (uint bin = gl_LocalInvocationIndex; bin < METER_BINS; bin += GROUP_SIZE) counts[bin] = offsets[bin] = 0u;
    barrier();

    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    ivec2 size = sizes.bloom;
    if (all(lessThan(texel, size))) {
        vec3 light = boxAverage(texel, size);
        vote(luminance(light));
        gathered[texel.y * size.x + texel.x] = packRadiance(vec4(light, 1.0), 1.0);
    }
    barrier();

    for (uint bin = gl_LocalInvocationIndex; bin < METER_BINS; bin += GROUP_SIZE) {
        if (counts[bin] == 0u) continue;
        atomicAdd(meter.counts[bin], counts[bin]);
        atomicAdd(meter.offsets[bin], offsets[bin]);
    }
}
