// How an imported material's metal and smoothness differ from a Lambertian surface, where the
// camera sees it. Bounces treat it as Lambertian.
#ifndef LIB_GLOSS
#define LIB_GLOSS
#include "lib/sky.glsl"
#include "lib/surface.glsl"

// The head-on reflectance of all but metal, and the roughness that keeps the sun wider than a point.
const float PAINT_REFLECTANCE = 0.04, LEAST_ROUGHNESS = 0.12;

// A GGX lobe with no Fresnel term, times the cosine of the light.
float highlight(vec3 normal, vec3 toEye, vec3 toLight, vec3 halfway, float alpha) {
    float nl = saturate(dot(normal, toLight)), nv = max(dot(normal, toEye), 0.02), a2 = alpha * alpha;
    vec3 off = cross(normal, halfway);
    float spread = dot(off, off) * (1.0 - a2) + a2;
    float masking = nl * sqrt(nv * nv * (1.0 - a2) + a2) + nv * sqrt(nl * nl * (1.0 - a2) + a2);
    return a2 / (PI * spread * spread) * 0.5 / max(masking, 1e-4) * nl;
}

// What a surface mirrors of the open sky and the snow, over the mean of what it faces. Scaling
// the light that it does get by this keeps reflections dark indoors.
vec3 mirrored(vec3 normal, vec3 toEye, float roughness) {
    vec3 dir = reflect(-toEye, normal), sky = skyRadiance(normalize(vec3(dir.x, 0.8, dir.z))) + 1e-9;
    vec3 snow = SNOW_ALBEDO * (sky + sunIlluminance(0.0) * (max(sunDirection().y, 0.0) / PI));
    float blur = 0.02 + roughness;
    vec3 seen = mix(snow, skyRadiance(normalize(vec3(dir.x, max(dir.y, 0.5 * blur), dir.z))) + 1e-9, smoothstep(-blur, blur, dir.y));
    // Under a sky much darker than this, in cd/m², the light is that of lamps.
    const float dusk = 1.0, brightest = 6.0;
    float shown = (1.0 - roughness * roughness) * sky.g / (sky.g + dusk);
    return mix(vec3(1), min(seen / mix(snow, sky, 0.5 + 0.5 * normal.y), brightest), shown);
}

// Changes a Lambertian surface's gain on all light but the sun's, and its radiance per lux of that.
void addGloss(Surface s, vec3 toEye, vec3 toSun, inout vec3 gain, inout vec3 sun) {
    float metal = s.gloss.y, roughness = max(s.gloss.x, LEAST_ROUGHNESS), alpha = roughness * roughness;
    vec3 headOn = mix(vec3(PAINT_REFLECTANCE), s.albedo, metal), halfway = normalize(toEye + toSun + 1e-6 * s.normal);
    float grazing = pow(1.0 - saturate(dot(s.normal, toEye)), 5.0) * (1.0 - roughness);
    float matt = (1.0 - metal) * (1.0 - PAINT_REFLECTANCE) * (1.0 - grazing);
    vec3 fresnel = mix(headOn, vec3(1), pow(1.0 - saturate(dot(toEye, halfway)), 5.0));
    // What a rough lobe loses between its facets comes out again, evenly.
    float scattered = 0.6 * alpha * metal;
    sun = sun * (matt + scattered) + fresnel * highlight(s.normal, toEye, toSun, halfway, alpha);
    vec3 reflectance = mix(headOn, vec3(1), grazing) * mix(1.0 - 0.6 * alpha, 1.0, metal);
    gain *= matt + reflectance * mirrored(s.normal, toEye, s.gloss.x) / max(s.albedo, 1e-3);
}

#endif
