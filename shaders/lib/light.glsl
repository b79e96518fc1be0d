// The work grid's surfaces and the light on them, packed and unpacked.
#ifndef LIB_LIGHT
#define LIB_LIGHT
#include "layout/reservoir.glsl"
#include "lib/view.glsl"

// A work pixel's surface.
struct Site {
    vec3 position;
    vec3 normal;
    float depth;
    uint object;
};

uint packNormal(vec3 n) {
    n /= max(abs(n.x) + abs(n.y) + abs(n.z), 1e-20);
    vec2 folded = (1.0 - abs(n.zx)) * mix(vec2(-1), vec2(1), greaterThanEqual(n.xz, vec2(0)));
    return packSnorm2x16(n.y >= 0.0 ? n.xz : folded);
}

vec3 unpackNormal(uint word) {
    vec2 e = unpackSnorm2x16(word);
    float y = 1.0 - abs(e.x) - abs(e.y);
    e -= max(-y, 0.0) * mix(vec2(-1), vec2(1), greaterThanEqual(e, vec2(0)));
    return normalize(vec3(e.x, y, e.y));
}

ivec2 pixelOf(WorkSurface w) { return ivec2(w.pixel & 0xffffu, w.pixel >> 16); }
uint objectOf(WorkSurface w) { return w.object >> AGE_BITS; }
uint ageOf(WorkSurface w) { return w.object & ((1u << AGE_BITS) - 1u); }

// In the shader space of the frame that the lens belongs to.
Site siteOf(WorkSurface w, Lens lens) {
    vec3 position = unproject(lens, vec2(pixelOf(w)) + 0.5 + lens.jitter, w.depth);
    return Site(position, unpackNormal(w.normal), w.depth, objectOf(w));
}

bool inGrid(ivec2 cell) { return all(lessThan(uvec2(cell), uvec2(view.grid))); }
int gridIndex(ivec2 cell) { return cell.y * view.grid.x + cell.x; }
ivec2 clampToGrid(ivec2 cell) { return clamp(cell, ivec2(0), view.grid - 1); }

// Pixels of the picture per work pixel.
vec2 gridPitch() { return vec2(view.size) / vec2(view.grid); }

// The width of a work pixel at a depth, in metres.
float footprint(float depth) { return depth * pixelAngle() * gridPitch().y; }

// How far either of two sites lies from the other's plane, in metres.
float planeGap(Site a, Site b) {
    vec3 apart = b.position - a.position;
    return max(abs(dot(apart, a.normal)), abs(dot(apart, b.normal)));
}

// Whether two sites, on different frames, are one surface.
bool sameSurface(Site a, Site b) {
    const float widestGap = 2.5, leastCosine = 0.7; // the gap in footprints
    return a.object == b.object && dot(a.normal, b.normal) > leastCosine && planeGap(a, b) < widestGap * footprint(a.depth);
}

// From 1 to 0, how well the light on one site stands for that on another,
// `spacing` work pixels away.
float likeness(Site here, Site other, float spacing) {
    const float leastCosine = 0.6, gapPerPixel = 0.5, gapAllowed = 1.5; // gaps in footprints
    if (other.object == OBJECT_SKY) return 0.0;
    float gap = planeGap(here, other) / (footprint(here.depth) * (gapAllowed + gapPerPixel * spacing));
    float facing = saturate((dot(here.normal, other.normal) - leastCosine) / (1.0 - leastCosine));
    return facing * facing * exp2(-2.0 * gap * gap);
}

// Light, as the radiance of a white surface in cd/m², to first order in the
// normal. So relief keeps its shading through filters and upsampling.
struct Light {
    vec3 colour;
    vec3 gradient;  // of the brightness as the normal tilts; tangent to the surface
    float variance; // of the brightness, as an estimate
};

const Light NO_LIGHT = Light(vec3(0), vec3(0), 0.0);

float brightness(vec3 colour) { return (colour.r + colour.g + colour.b) * (1.0 / 3.0); }

// Light that comes from one direction. The gradient grows without bound
// towards the horizon, so it stops at a least cosine.
Light lightFrom(vec3 colour, vec3 dir, vec3 normal, float leastCosine) {
    float cosine = dot(dir, normal);
    return Light(colour, (dir - normal * cosine) * (brightness(colour) / max(cosine, leastCosine)), 0.0);
}

// The same light on a surface with another normal.
Light turned(Light l, vec3 normal) {
    float change = dot(l.gradient, normal);
    l.colour *= 1.0 + clamp(change / max(brightness(l.colour), 1e-30), -1.0, 1.0);
    l.gradient -= normal * change;
    return l;
}

// Adds to a weighted sum of independent estimates.
void addLight(inout Light sum, Light l, float weight) {
    sum.colour += l.colour * weight;
    sum.gradient += l.gradient * weight;
    sum.variance += l.variance * weight * weight;
}

Light scaled(Light l, float factor) {
    return Light(l.colour * factor, l.gradient * factor, l.variance * factor * factor);
}

// Brightness stays a float32 and the rest is relative to it, so nothing needs
// pre-exposure. The deviation keeps a float32's exponent too.
uvec4 packLight(Light l) {
    const float steepest = 16.0;
    float b = brightness(l.colour), inverse = b > 1e-30 ? 1.0 / b : 0.0;
    vec3 tilt = clamp(l.gradient * inverse, -steepest, steepest);
    uint deviation = (floatBitsToUint(sqrt(l.variance)) + 0x8000u) & 0xffff0000u;
    return uvec4(floatBitsToUint(b), packUnorm2x16(l.colour.rb * (inverse / 3.0)), packHalf2x16(tilt.xy),
                 packHalf2x16(vec2(tilt.z, 0.0)) | deviation);
}

float packedBrightness(uvec4 words) { return uintBitsToFloat(words.x); }

float packedVariance(uvec4 words) {
    float deviation = uintBitsToFloat(words.w & 0xffff0000u);
    return deviation * deviation;
}

// The colour of a packed light, turned to a normal.
vec3 colourOn(uvec4 words, vec3 normal) {
    vec2 rb = unpackUnorm2x16(words.y);
    float change = dot(vec3(unpackHalf2x16(words.z), unpackHalf2x16(words.w).x), normal);
    return vec3(rb.x, max(1.0 - rb.x - rb.y, 0.0), rb.y) * (3.0 * packedBrightness(words) * clamp(1.0 + change, 0.0, 2.0));
}

Light unpackLight(uvec4 words) {
    float b = packedBrightness(words);
    vec2 rb = unpackUnorm2x16(words.y);
    vec3 tilt = vec3(unpackHalf2x16(words.z), unpackHalf2x16(words.w & 0xffffu).x);
    return Light(vec3(rb.x, max(1.0 - rb.x - rb.y, 0.0), rb.y) * (3.0 * b), tilt * b, packedVariance(words));
}

#endif
