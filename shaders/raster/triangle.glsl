// What both halves of the compute rasterizer share: fetching a triangle,
// snapping it to fixed point, and writing a covered pixel.
#ifndef RASTER_TRIANGLE
#define RASTER_TRIANGLE
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
#extension GL_EXT_shader_atomic_int64 : require
#include "layout/raster.glsl"
#include "lib/patch.glsl"

layout(push_constant) uniform Push { RasterParams params; };
layout(binding = 0) readonly buffer PlanBlock { DrawPlan plan; };
layout(binding = 1) readonly buffer ItemBlock { uint items[]; };
layout(binding = 2) readonly buffer IndexBlock { uint indices[]; };
layout(binding = 3) buffer VisibilityBlock { uint64_t visibility[]; };
layout(binding = 4) buffer CascadeBlock { uint cascades[]; };

const int SUBPIXELS = 1 << SUBPIXEL_BITS;

// Vertices farther off the screen than this many half-widths are clipped, which
// keeps fixed-point coordinates inside an int and exact in a float.
const float GUARD_BAND = 3.0;

// Triangles no wider or taller than this, in pixels, are drawn by one invocation.
const int SMALL_SIDE = 24;

struct Triangle {
    vec4 a, b, c; // clip coordinates
    uint word;    // for the visibility buffer
};

uint triangleCount(int viewIndex) {
    uint count = 0u;
    [[unroll]] for (int s = 0; s < STRIDES; s++) {
        DrawCommand d = plan.commands[viewIndex * STRIDES + s];
        count += d.instanceCount * (d.indexCount / 3u);
    }
    return count;
}

// A view's triangles are numbered through its three commands. False past the last.
bool fetchTriangle(int viewIndex, uint number, out Triangle t) {
    uint item = ~0u, triangle, firstIndex;
    [[unroll]] for (int s = 0; s < STRIDES; s++) {
        DrawCommand d = plan.commands[viewIndex * STRIDES + s];
        int bits = TRIANGLE_BITS - 2 * s;
        if (item == ~0u && number >> bits < d.instanceCount) {
            item = d.firstInstance + (number >> bits);
            triangle = number & ((1u << bits) - 1u);
            firstIndex = d.firstIndex + 3u * triangle;
        }
        number -= d.instanceCount << bits;
    }
    if (item == ~0u) return false;

    Patch p = unpackPatch(items[item]);
    t.a = toClip(viewIndex, patchVertex(p, indexCorner(indices[firstIndex])));
    t.b = toClip(viewIndex, patchVertex(p, indexCorner(indices[firstIndex + 1u])));
    t.c = toClip(viewIndex, patchVertex(p, indexCorner(indices[firstIndex + 2u])));
    t.word = item << TRIANGLE_BITS | triangle;
    return true;
}

ivec2 targetSize(int viewIndex) {
    return viewIndex == 0 ? view.size : ivec2(view.cascadeSize);
}

// Whether all of a triangle is beyond one side of the view.
bool offScreen(Triangle t) {
    vec3 x = vec3(t.a.x, t.b.x, t.c.x), y = vec3(t.a.y, t.b.y, t.c.y);
    vec3 z = vec3(t.a.z, t.b.z, t.c.z), w = vec3(t.a.w, t.b.w, t.c.w);
    return all(greaterThan(x, w)) || all(lessThan(x, -w)) || all(greaterThan(y, w)) || all(lessThan(y, -w)) ||
           all(greaterThan(z, w));
}

bool needsClipping(vec4 v) {
    return v.z > v.w || max(abs(v.x), abs(v.y)) > GUARD_BAND * v.w;
}

// A triangle on the screen, wound so that its edge functions are positive inside.
struct Snapped {
    ivec2 a, b, c;   // in subpixels
    vec3 depths;
    ivec2 low, high; // the pixels whose centres it may cover
};

ivec2 snap(vec4 clip, ivec2 size) {
    vec2 middle = vec2(size * (SUBPIXELS / 2));
    precise vec2 at = clip.xy / clip.w * middle + middle;
    return ivec2(roundEven(at));
}

// The camera draws faces that look at it. Cascades draw those that look away
// from the sun: they cast every shadow of a height field, and no lit face can
// then shadow itself. Swapping two vertices turns one test into the other.
Snapped snapTriangle(int viewIndex, vec4 a, vec4 b, vec4 c) {
    ivec2 size = targetSize(viewIndex);
    vec4 second = viewIndex == 0 ? c : b, third = viewIndex == 0 ? b : c;
    Snapped s;
    s.a = snap(a, size), s.b = snap(second, size), s.c = snap(third, size);
    s.depths = vec3(a.z / a.w, second.z / second.w, third.z / third.w);
    s.low = max((min(s.a, min(s.b, s.c)) + SUBPIXELS / 2 - 1) >> SUBPIXEL_BITS, 0);
    s.high = min((max(s.a, max(s.b, s.c)) - SUBPIXELS / 2) >> SUBPIXEL_BITS, size - 1);
    return s;
}

bool isSmall(Snapped s) {
    ivec2 extent = max(s.a, max(s.b, s.c)) - min(s.a, min(s.b, s.c));
    return max(extent.x, extent.y) <= SMALL_SIDE * SUBPIXELS;
}

int64_t wideEdge(ivec2 from, ivec2 to, ivec2 p) {
    return int64_t(to.x - from.x) * (p.y - from.y) - int64_t(to.y - from.y) * (p.x - from.x);
}

// The top-left rule: the least value of an edge function that counts as inside.
// A centre on an edge belongs to the triangle below it or to its right.
int leastInside(ivec2 from, ivec2 to) {
    return to.y < from.y || (to.y == from.y && to.x > from.x) ? 0 : 1;
}

// Depth from the weights of the second and third vertex.
float depthAt(Snapped s, vec2 weights) {
    return saturate(s.depths.x + weights.x * (s.depths.y - s.depths.x) + weights.y * (s.depths.z - s.depths.x));
}

// The nearest surface wins, and of two as near, the later in the list.
void writePixel(int viewIndex, ivec2 pixel, float depth, uint word) {
    if (viewIndex == 0) {
        atomicMax(visibility[pixel.y * view.size.x + pixel.x], packUint2x32(uvec2(word, floatBitsToUint(depth))));
    } else {
        int side = view.cascadeSize;
        atomicMax(cascades[((viewIndex - 1) * side + pixel.y) * side + pixel.x], floatBitsToUint(depth));
    }
}

#endif
