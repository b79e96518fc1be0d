// Materials: what a point on the snow or on a body looks like. The real-time
// passes and the reference share them. Every surface is Lambertian.
#ifndef LIB_SURFACE
#define LIB_SURFACE
#include "lib/bodies.glsl"
#include "lib/snow.glsl"

struct Surface {
    vec3 position;
    vec3 normal;
    vec3 albedo;
    vec3 emission; // cd/m²
    float snow;    // depth of the snow, in metres; 0 on a body
    uint object;   // OBJECT_SKY when there is no surface
};

const vec3 CLAY_ALBEDO = vec3(0.8);
const vec3 SNOW_ALBEDO = vec3(0.90, 0.92, 0.94);
const vec3 DARK_ROCK = vec3(0.070, 0.066, 0.066);
const vec3 PALE_ROCK = vec3(0.230, 0.205, 0.180);

// The share of the ground that snow hides. Steep ground is rough, so it takes
// more snow to bury, and its grain decides which parts show first.
float snowShare(SnowTexel t) {
    const float smoothGround = 0.015, roughGround = 0.2; // metres that bury it
    float buried = mix(smoothGround, roughGround, smoothstep(0.45, 1.1, length(t.slope)));
    return smoothstep(-0.12, 0.12, t.depth / buried - 0.55 - 0.42 * t.grain);
}

Surface snowSurface(vec3 p) {
    SnowTexel t = snowAt(p.xz);
    vec3 rock = mix(DARK_ROCK, PALE_ROCK, saturate(0.5 - 0.6 * t.grain));
    vec3 albedo = view.clay != 0u ? CLAY_ALBEDO : mix(rock, SNOW_ALBEDO, snowShare(t));
    return Surface(p, normalize(vec3(-t.slope.x, 1.0, -t.slope.y)), albedo, vec3(0), t.depth, OBJECT_SNOW);
}

Surface bodySurface(int index, uint face, vec3 p) {
    vec3 colour = bodies[index].albedo;
    return Surface(p, bodyNormal(index, face, p), view.clay != 0u ? CLAY_ALBEDO : colour,
                   colour * bodies[index].luminance, 0.0, OBJECT_BODIES + uint(index));
}

Surface noSurface() {
    return Surface(vec3(0), vec3(0), vec3(0), vec3(0), 0.0, OBJECT_SKY);
}

// Where a point of an object was on the previous frame, in that frame's shader space.
vec3 positionBefore(uint object, vec3 p) {
    if (object >= OBJECT_BODIES) p = bodyPointBefore(int(object - OBJECT_BODIES), p);
    return p + view.eyeShift;
}

#endif
