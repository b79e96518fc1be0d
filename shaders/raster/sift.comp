// One invocation queues one listed cluster if it may show. Those that look small to the
// camera are late: they wait until all else is drawn, and are left out if that hides them.
//
// Only what could change no pixel is left out, and the order of drawing changes none either.
#version 460
#define CLUSTER_ACCESS restrict
#include "lib/frustum.glsl"
#include "raster/clusters.glsl"
#include "raster/pyramid.glsl"

layout(local_size_x = RASTER_GROUP) in;

layout(constant_id = 0) const bool LATE = false;

layout(push_constant) uniform Push { RasterParams params; };
layout(binding = 0) uniform PlanBlock { DrawPlan plan; };
layout(binding = 1) readonly buffer PyramidBlock { uint pyramid[]; };

// A late cluster is compared with this many tiles each way.
const int TAPS = 4;

// A late cluster's radius is under this share of its depth, and under what the coarsest tiles can test.
const float LATE_ANGLE = 0.03, LATE_PIXELS = float((TAPS - 1) * PYRAMID_SIDE << PYRAMID_SHIFT) / 2.0;

// The pixels whose centres a sphere may cover, and its greatest reversed depth.
struct Outline {
    ivec2 low, high;
    float nearest;
    bool late;
};

// Both passes must come to the same answer, to the bit.
Outline outlineOf(vec4 sphere) {
    const float snapped = 0.02, rounding = 1.0001; // pixels, and a factor on depth
    vec4 clip = toClip(0, sphere.xyz);
    // The Earth's curvature shears it a little.
    precise float radius = sphere.w * (rounding + 2.0 * view.curvature * (abs(sphere.x) + abs(sphere.z) + sphere.w));
    precise vec2 middle = 0.5 * vec2(view.size), at = clip.xy / clip.w, tangents = vec2(view.lens.tanX, view.lens.tanY);
    precise float depth = clip.w - radius;
    // A unit of x or y moves by no more than this for each metre that a point moves.
    precise vec2 slope = abs(at) + 1.0 / middle, pace = sqrt(1.0 / (tangents * tangents) + slope * slope);
    precise vec2 reach = pace * (radius / depth) * middle + snapped, centre = at * middle + middle - 0.5;
    // Nothing of it needs clipping if it touches the picture, since it is no wider than that.
    bool late = depth > 2.0 * NEAR_PLANE && radius < LATE_ANGLE * depth && all(lessThan(reach, min(middle, LATE_PIXELS)));
    vec2 low = clamp(ceil(centre - reach), vec2(0), vec2(view.size)), high = clamp(floor(centre + reach), vec2(-1), vec2(view.size - 1));
    return Outline(ivec2(low), ivec2(high), rounding * NEAR_PLANE / depth, late);
}

bool hidden(Outline o) {
    ivec2 span = o.high - o.low;
    if (min(span.x, span.y) < 0) return true;
    int level = findMSB((max(max(span.x, span.y), 1) - 1) / (TAPS - 1) >> PYRAMID_SHIFT) + 1;
    ivec2 first = o.low >> PYRAMID_SHIFT + level, last = o.high >> PYRAMID_SHIFT + level;
    uint farthest = ~0u;
    [[unroll]] for (int i = 0; i < TAPS * TAPS; i++) {
        farthest = min(farthest, pyramid[pyramidAddress(level, min(first + ivec2(i % TAPS, i / TAPS), last))]);
    }
    return floatBitsToUint(o.nearest) < farthest;
}

void queue(uint item, int viewIndex) {
    const uint late = uint(LATE), perGroup = RASTER_GROUP / CLUSTER_TRIANGLES;
    uint n = atomicAdd(sifted[late].count, 1u);
    queuedClusters[clusterPlace(late, n)] = item * VIEW_COUNT + uint(viewIndex);
    // Rounded up, which spares most of the atomics.
    const uint batch = 16u;
    if (n % (batch * perGroup) == 0u) atomicMax(sifted[late].groups[0], min(n / perGroup + batch, MAX_GROUPS));
}

void main() {
    uint item = gl_GlobalInvocationID.x;
    int viewIndex = 0;
    [[unroll]] for (int v = 0; v < (LATE ? 1 : VIEW_COUNT); v++) {
        viewIndex += int(item >= plan.commands[v * STRIDES].firstInstance + plan.commands[v * STRIDES].instanceCount);
    }
    if (viewIndex >= (LATE ? 1 : int(params.views))) return;
    ListedCluster cluster = listedClusters[item];
    vec4 sphere = placedSphere(int(cluster.instance), propClusters[cluster.cluster].sphere);
    Outline outline = outlineOf(sphere);
    bool late = viewIndex == 0 && outline.late;
    if (LATE ? late && !hidden(outline) : !late && sees(viewIndex, Box(sphere.xyz, sphere.www))) queue(item, viewIndex);
}
