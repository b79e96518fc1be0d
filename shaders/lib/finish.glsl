// How snow differs from a Lambertian surface, where the camera sees it: light
// that soaks through it, its grain, a sheen, and glints. Bounces treat it as
// Lambertian. The real-time passes and the reference share this.
#ifndef LIB_FINISH
#define LIB_FINISH
#include "lib/gloss.glsl"
#include "lib/random.glsl"
#include "lib/sky.glsl"
#include "lib/surface.glsl"

// The share of the sunlight at a point that entered the snow nearby and came out
// here. Ice absorbs red first, so more of the blue gets through.
const vec3 SOAKED = vec3(0.16, 0.26, 0.36);
// The level whose cells are about as wide as light travels in snow.
const int SOAK_LEVEL = 3;
// Ripples lower than this, in metres, let the sun through.
const float SOAK_HEIGHT = 0.015;

// What is left of light that has been scattered about in a hollow.
const vec3 HOLLOW_TINT = vec3(0.90, 0.955, 1.0);

// Trodden snow has larger grains, in which light goes farther through ice.
const vec3 TRODDEN_TINT = vec3(0.80, 0.84, 0.89);

// Powder is matt, and its loose crystals glint. Wind packs snow to a crust that shines.
const float POWDER_ROUGHNESS = 0.50, PACKED_ROUGHNESS = 0.28;
const float ICE_REFLECTANCE = 0.018; // head-on

// Crystals stand on a lattice this many pixels apart or more, and show as spots this wide.
const float GLINT_SPACING = 3.5, GLINT_RADIUS = 0.62;
// How far a crystal may be turned from the mirror angle and still flash, as a
// tangent. It is wide, so that a glint swells and fades over many steps.
const float GLINT_TOLERANCE = 0.19;
const float GLINT_GAIN = 22.0;
// The light that the diffuse term gives up to the glints.
const float GLINT_TOLL = 0.035;

struct Finish {
    vec3 gain; // on the Lambertian reflection of all light but the sun's
    vec3 sun;  // radiance per lux of the sun, where it shines
    vec3 soakedPosition, soakedNormal; // where to ask whether it does
};

float fresnel(float cosine) {
    float m = 1.0 - cosine, m2 = m * m;
    return ICE_REFLECTANCE + (1.0 - ICE_REFLECTANCE) * m2 * m2 * m;
}

// A GGX lobe, times the cosine of the light.
float sheen(vec3 normal, vec3 toEye, vec3 toLight, float roughness) {
    vec3 halfway = normalize(toEye + toLight + 1e-6 * normal);
    float nl = saturate(dot(normal, toLight)), nv = saturate(dot(normal, toEye)), nh = dot(normal, halfway);
    float a2 = roughness * roughness, spread = nh * nh * (a2 - 1.0) + 1.0;
    float masking = nl * sqrt(nv * nv * (1.0 - a2) + a2) + nv * sqrt(nl * nl * (1.0 - a2) + a2);
    return a2 / (PI * spread * spread) * 0.5 / max(masking, 1e-4) * fresnel(saturate(dot(toEye, halfway))) * nl;
}

// At least what the sheen reflects of light from an angle.
float sheenToll(float cosine) {
    return 0.02 + 0.14 * fresnel(cosine);
}

// A crystal as one pixel sees it.
struct Crystal {
    float cover; // of the pixel
    vec3 facet;  // its normal
};

// Crystals lie on nested lattices of the ground: each cell of one keeps the
// crystal of one of its four cells in the next finer one. So as the camera
// recedes glints thin out, and none of them moves.
Crystal crystalAt(vec3 p, vec3 normal, vec3 toEye) {
    const int finest = 5, coarsest = 11; // as shifts of PLACE_UNIT: 8 mm and 50 cm
    float width = length(p) * pixelAngle();
    float size = log2(GLINT_SPACING * width / (max(dot(normal, toEye), 0.05) * PLACE_UNIT));
    if (size >= float(coarsest)) return Crystal(0.0, normal);
    int shift = clamp(int(ceil(size)), finest, coarsest);
    vec2 units = (p.xz + view.eyeRest.xz) / PLACE_UNIT;
    ivec2 whole = view.eye.xz + ivec2(floor(units)), cell = whole >> shift;

    uvec3 luck = hash3(uvec3(cell >> 1, shift + 1));
    bool lasts = (ivec2(luck.xy) & 1) == (cell & 1) && shift < coarsest;
    for (int s = shift; s > finest; s--) cell = cell * 2 + (ivec2(hash3(uvec3(cell, s)).xy) & 1);
    luck = hash3(uvec3(cell, finest));
    vec2 within = (0.25 + 0.5 * vec2(luck.xy & 255u) / 255.0) * float(1 << finest);
    vec2 offset = (vec2((cell << finest) - whole) + within - fract(units)) * PLACE_UNIT;

    // Round on the screen, however the ground is tilted.
    vec3 apart = vec3(offset.x, -dot(offset, normal.xz) / max(normal.y, 0.2), offset.y);
    float pixels = length(cross(apart, toEye)) / (width * GLINT_RADIUS);
    float fade = lasts ? 1.0 : saturate(float(shift) - size);
    vec2 lean = vec2(luck.xy >> 16) / 65535.0 * 2.0 - 1.0;
    return Crystal(exp(-pixels * pixels) * fade, normalize(vec3(lean.x, max(1.0 - dot(lean, lean), 0.15), lean.y)));
}

float flash(Crystal c, vec3 toEye, vec3 toLight) {
    vec3 off = (c.facet - normalize(toEye + toLight + vec3(0, 1e-6, 0))) / GLINT_TOLERANCE;
    return GLINT_GAIN * c.cover * exp(-dot(off, off));
}

// The normal of the snow's larger shape, which the soaked light follows.
vec3 soakedNormal(Surface s) {
    vec2 xz = clamp(s.position.xz, lod.low, lod.high);
    int level = min(SOAK_LEVEL, lod.steps[lod.topStep].level);
    if (lod.steps[stepAt(lodDistance(xz))].level >= level) return s.normal;
    vec2 slope = levelTexel(level, xz).xy;
    return normalize(vec3(-slope.x, 1.0, -slope.y));
}

// `ground` is false for a body or a prop.
Finish finishOf(Surface s, bool ground, vec3 toEye, vec3 toSun) {
    Finish plain = Finish(vec3(1), s.albedo * (max(dot(s.normal, toSun), 0.0) / PI), s.position, s.normal);
    if (IMPORTS && !ground && s.gloss.x > 0.0) addGloss(s, toEye, toSun, plain.gain, plain.sun);
    if (s.snowShare == 0.0) return plain;
    float crust = smoothstep(0.0, 1.0, s.exposure), hollow = smoothstep(0.0, 1.0, -s.exposure), trodden = saturate(s.exposure - 1.0);

    // It is strongest where single grains show. From afar it is the lumps of the ground under the snow.
    float dist = length(s.position), far = smoothstep(30.0, 600.0, dist);
    // Snow on a prop has none once it is too far off to show.
    float shows = ground ? 1.0 : 1.0 - smoothstep(40.0, 80.0, dist);
    vec3 grain = shows > 0.0 ? shows * grainAt(s.position, far) : vec3(0);
    float rough = mix(mix(0.045, 0.15, 1.0 / (1.0 + 0.25 * dist)) * (mix(1.0, 0.55, crust) + 0.7 * trodden), 0.012 + 0.07 * length(s.normal.xz), far);
    vec3 tilt = rough * (grain - s.normal * dot(grain, s.normal));
    vec3 normal = normalize(s.normal - tilt), soaked = ground ? soakedNormal(s) : s.normal;

    Crystal crystal = crystalAt(s.position, s.normal, toEye);
    // Their lattice is level, so on a steep face or an overhang they would be drawn out into streaks.
    crystal.cover *= mix(1.0, 0.35, crust) * smoothstep(0.2, 0.45, s.normal.y);
    vec3 tint = mix(vec3(1), HOLLOW_TINT, hollow) * mix(vec3(1), TRODDEN_TINT, trodden) * (1.0 - GLINT_TOLL) * mix(1.0, 0.96, crust);

    // The grain only moves light about, so it may not raise the mean: its shading is odd about the smooth surface's.
    float smoothCosine = max(dot(s.normal, toSun), 0.0), soakedCosine = max(dot(soaked, toSun), 0.0);
    float swing = -dot(tilt, toSun), most = 0.7 * smoothCosine + 1e-6;
    float cosine = smoothCosine + swing * most * inversesqrt(swing * swing + most * most);
    vec3 sun = s.albedo * tint * mix(vec3(cosine), vec3(soakedCosine), SOAKED) * (1.0 - sheenToll(smoothCosine)) / PI;
    sun += sheen(normal, toEye, toSun, mix(POWDER_ROUGHNESS, PACKED_ROUGHNESS, crust)) * smoothCosine / max(dot(normal, toSun), smoothCosine + 1e-4);
    sun += flash(crystal, toEye, toSun) * smoothCosine / PI;

    // Lamps and sky come from all round. Their glints and shading take them to be overhead and ahead.
    // The sky makes no glints, and by day it outshines the lamps.
    float lamplit = 1.0 / (1.0 + 0.01 * sunIlluminance(0.0).g), lampGlints = 0.2 * lamplit, raking = 1.0 + 1.5 * lamplit;
    vec3 above = normalize(vec3(-0.6 * toEye.x, 1.0, -0.6 * toEye.z));
    vec3 gain = tint * (1.0 - raking * dot(tilt, above)) + lampGlints * flash(crystal, toEye, above);
    return Finish(mix(plain.gain, gain, s.snowShare), mix(plain.sun, sun, s.snowShare),
                  s.position + soaked * (SOAK_HEIGHT * s.snowShare), normalize(mix(s.normal, soaked, s.snowShare)));
}

Finish finishOf(Surface s, vec3 toEye, vec3 toSun) {
    return finishOf(s, s.object == OBJECT_SNOW, toEye, toSun);
}

#endif
