// The frame's cameras, and moves between pixels and shader space.
#ifndef LIB_VIEW
#define LIB_VIEW
#include "lib/prelude.glsl"
#include "layout/view.glsl"

layout(std430, binding = VIEW_BINDING) uniform ViewBlock { View view; };

// A fixed-point world position in shader space.
vec3 fromPlace(ivec3 place) {
    return vec3(place - view.eye) * PLACE_UNIT - view.eyeRest;
}

// How far the Earth's curvature lowers a point on the screen.
float curvatureDrop(vec2 xz) {
    return dot(xz, xz) * view.curvature;
}

// The ray through a point of the picture, one metre long along the view axis.
vec3 rayThrough(Lens lens, vec2 point) {
    vec2 ndc = point / vec2(view.size) * 2.0 - 1.0;
    return lens.forward + lens.right * (ndc.x * lens.tanX) - lens.up * (ndc.y * lens.tanY);
}

// Where a pixel was sampled on this frame.
vec2 samplePoint(ivec2 pixel) {
    return vec2(pixel) + 0.5 + view.lens.jitter;
}

// The position seen at a point of the picture and a depth along the view axis.
vec3 unproject(Lens lens, vec2 point, float depth) {
    vec3 p = rayThrough(lens, point) * depth;
    p.y += curvatureDrop(p.xz);
    return p;
}

// The point of the picture that a direction falls on, and its depth along the
// view axis. The point means nothing unless that depth is positive.
vec3 projectDirection(Lens lens, vec3 p) {
    float depth = dot(p, lens.forward);
    vec2 ndc = vec2(dot(p, lens.right) / lens.tanX, -dot(p, lens.up) / lens.tanY) / max(depth, 1e-6);
    return vec3((ndc * 0.5 + 0.5) * vec2(view.size), depth);
}

// The inverse of unproject.
vec3 project(Lens lens, vec3 p) {
    p.y -= curvatureDrop(p.xz);
    return projectDirection(lens, p);
}

// Clip coordinates in one of the views. Casters beyond a cascade's depth range
// are flattened onto it, so that a far peak still shades the nearest one.
vec4 toClip(int viewIndex, vec3 p) {
    precise float y = viewIndex == 0 ? p.y - (p.x * p.x + p.z * p.z) * view.curvature : p.y;
    mat4 m = view.clipFromWorld[viewIndex];
    precise vec4 clip = m[0] * p.x + m[1] * y + m[2] * p.z + m[3];
    if (viewIndex != 0) clip.z = saturate(clip.z);
    return clip;
}

// The width of a pixel one metre along the view axis.
float pixelAngle() {
    return 2.0 * view.lens.tanY / float(view.size.y);
}

bool inPicture(ivec2 pixel) {
    return all(lessThan(uvec2(pixel), uvec2(view.size)));
}

#endif
