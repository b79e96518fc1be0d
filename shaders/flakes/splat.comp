// One workgroup finds the flakes in view among its cells, lights them, and adds
// them to the integer sums. A near flake covers thousands of pixels, so the whole
// group draws it.
#version 460
#include "flakes/flake.glsl"
#include "lib/cascades.glsl"
#include "lib/visibility.glsl"

layout(local_size_x = FLAKE_GROUP) in;

// For each pixel: red, green and blue times cover, then the cover.
layout(binding = 1) buffer SumBlock { uint sums[]; };

const float SHUTTER = 1.0 / 100.0; // s
const float APERTURE = 0.002;      // m: the radius that blurs the nearest flakes
const float LONGEST = 0.06;        // streak, as a share of the picture's height

// A flake's path while the shutter is open, in pixels.
struct Streak {
    vec2 centre;
    vec2 arm; // to one end
    vec3 radiance;
    float radius;
    float cover; // at its densest
    float depth;
};

// A streak whose box has more pixels than this is shared by the workgroup.
const float SMALL = 96.0;

shared int inView[FLAKE_GROUP * FLAKE_VISITS];
shared Streak large[FLAKE_GROUP];
shared int inViewCount, largeCount;

// Radiance per lux. Ice passes most light on, and now and then a face flashes.
// The even part also stands for the light that the ground throws back up.
float scattering(vec3 towardsLight, vec3 sight, float tilt) {
    const float forward = 0.55, diffuse = 0.22, flash = 1.2;
    float cosine = dot(towardsLight, sight), d = 1.0 + forward * (forward - 2.0 * cosine);
    float glint = exp2(40.0 * (cos(tilt + 5.0 * cosine) - 1.0));
    return diffuse + flash * glint + (1.0 - forward * forward) / (4.0 * PI * d * sqrt(d));
}

float sunReaches(vec3 p) {
    if (view.views == 1) return 0.0;
    int cascade = cascadeAt(p, 0.0);
    return cascade < CASCADE_COUNT ? cascadeLight(cascade, OBJECT_SNOW, p, sunDirection()) : 1.0;
}

vec3 lightOn(Flake f) {
    const float skyGain = 0.65; // over a half, so that flakes show against the veil
    const float closest = 0.15; // m: a flake grows no brighter nearer to a lamp
    vec3 sight = normalize(f.position);
    vec3 sum = skyGain * (skyRadiance(vec3(0, 1, 0)) + skyRadiance(vec3(0, -1, 0)));
    sum += sunIlluminance(f.position.y) * (sunReaches(f.position) * scattering(sunDirection(), sight, f.tilt));
    for (int i = 0; i < flurry.lampCount; i++) {
        FlakeLamp lamp = flurry.lamps[i];
        vec3 to = lamp.position - f.position;
        float nearest = max(lamp.radius, closest), closeness = inversesqrt(max(dot(to, to), nearest * nearest));
        to *= closeness;
        if (-dot(to, lamp.aim) >= lamp.opening) sum += lamp.intensity * (closeness * closeness * scattering(to, sight, f.tilt));
    }
    return sum;
}

// Whether any flake of a cell could be in the picture.
bool mayShow(int index) {
    const float stray = 0.25; // m, by its flutter and its streak
    vec3 centre = cellCentre(index);
    float pitch = flurry.layers[index / LAYER_CELLS].pitch, reach = 0.87 * pitch + stray;
    vec2 tangents = vec2(view.lens.tanX, view.lens.tanY);
    vec2 outside = abs(vec2(dot(centre, view.lens.right), dot(centre, view.lens.up))) - dot(centre, view.lens.forward) * tangents;
    return all(lessThan(outside, reach * sqrt(1.0 + tangents * tangents))) && length(centre) < flakeRange(pitch) + reach && isFilled(index);
}

// Its radius is 0 if nothing of it shows.
Streak streakOf(Flake f) {
    const Streak none = Streak(vec2(0), vec2(0), vec3(0), 0.0, 0.0, 0.0);
    const float leastRadius = 1.1; // pixels: narrower streaks would flicker as they cross them
    vec3 point = project(view.lens, f.position);
    if (f.opacity == 0.0 || point.z < NEAR_PLANE) return none;
    vec2 arm = project(view.lens, f.position + 0.5 * SHUTTER * f.velocity).xy - point.xy;
    arm *= min(0.5 * LONGEST * float(view.size.y) / max(length(arm), 1e-6), 1.0);
    float perMetre = 1.0 / (point.z * pixelAngle()), size = f.radius * perMetre;
    float radius = length(vec3(1.7 * size, APERTURE * perMetre, leastRadius));
    vec2 reach = abs(arm) + radius;
    if (any(lessThan(point.xy, -reach)) || any(greaterThan(point.xy - reach, vec2(view.size)))) return none;

    // However it is smeared, the flake covers its own area in all.
    float smeared = radius * (PI / 3.0 * radius + 32.0 / 15.0 * length(arm));
    return Streak(point.xy, arm, lightOn(f), radius, f.opacity * PI * size * size / smeared, point.z);
}

// Draws every so many of the pixels around a streak.
void draw(Streak s, int first, int stride) {
    // One flake adds no more than this, which leaves room for 64 such.
    const float most = 67108864.0;
    vec2 reach = abs(s.arm) + s.radius;
    ivec2 low = max(ivec2(round(s.centre - reach)), 0), span = max(min(ivec2(round(s.centre + reach)), view.size) - low, 0);
    for (int i = first; i < span.x * span.y; i += stride) {
        ivec2 pixel = low + ivec2(i % span.x, i / span.x);
        vec2 apart = vec2(pixel) + 0.5 - s.centre;
        apart -= s.arm * clamp(dot(apart, s.arm) / max(dot(s.arm, s.arm), 1e-9), -1.0, 1.0);
        float inside = 1.0 - dot(apart, apart) / (s.radius * s.radius);
        if (inside <= 0.0) continue;
        uvec2 seen = visibilityAt(pixel);
        if (!showsSky(seen) && seenDepth(seen) < s.depth) continue;

        float cover = s.cover * inside * inside;
        vec3 steps = s.radiance * (cover / flurry.unit);
        steps *= min(most / max(max(steps.r, steps.g), max(steps.b, 1.0)), 1.0);
        uvec4 words = uvec4(vec4(steps, cover * FLAKE_COVER_STEPS) + 0.5);
        if (words.a == 0u) continue;
        for (int c = 0; c < 4; c++) atomicAdd(sums[4 * (pixel.y * view.size.x + pixel.x) + c], words[c]);
    }
}

void main() {
    int lane = int(gl_LocalInvocationIndex);
    if (lane == 0) inViewCount = 0;
    barrier();
    // Neighbouring cells go to different workgroups, which shares out the near flakes.
    [[dont_unroll]] for (int i = lane; i < FLAKE_GROUP * FLAKE_VISITS; i += FLAKE_GROUP) {
        int index = i * int(gl_NumWorkGroups.x) + int(gl_WorkGroupID.x);
        if (index < FLAKE_LAYERS * LAYER_CELLS && mayShow(index)) inView[atomicAdd(inViewCount, 1)] = index;
    }
    barrier();
    for (int first = 0; first < inViewCount; first += FLAKE_GROUP) {
        if (lane == 0) largeCount = 0;
        barrier();
        Streak own = streakOf(flakeIn(inView[min(first + lane, inViewCount - 1)]));
        vec2 box = 2.0 * (abs(own.arm) + own.radius);
        bool mine = first + lane < inViewCount;
        if (mine && box.x * box.y > SMALL) large[atomicAdd(largeCount, 1)] = own;
        if (!mine || box.x * box.y > SMALL) own.radius = 0.0, own.arm = vec2(0);
        barrier();
        [[dont_unroll]] for (int i = -1; i < largeCount; i++) draw(i < 0 ? own : large[max(i, 0)], i < 0 ? 0 : lane, i < 0 ? 1 : FLAKE_GROUP);
        barrier();
    }
}
