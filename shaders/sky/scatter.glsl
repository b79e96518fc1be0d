// The light that a ray gathers on its way through the air. Sunlight scatters
// with its true phase function. Light that has scattered before comes from the
// table of ambient.comp, and scatters evenly (after Hillaire).
#ifndef SKY_SCATTER_GLSL
#define SKY_SCATTER_GLSL

#include "sky/sunlight.glsl"

// Row 0 holds the sky's illuminance on level ground, over π. The other rows
// hold the radiance averaged over all directions, by the root of altitude.
// Columns run over the sun's elevation.
layout(binding = 2) uniform sampler2D ambient;

// The first column is a sun 19° down, where twilight is over.
const float AMBIENT_FIRST_ROOT = -0.57;
// Twilight fades exponentially, so the table holds logarithms, which
// interpolate well. A cleared table decodes to darkness.
const float AMBIENT_UNIT = 1e-6;

const float AIRGLOW_ALTITUDE = 90e3;

vec4 encodeAmbient(vec4 radiance) { return log(1.0 + radiance / AMBIENT_UNIT); }

vec4 readAmbient(float row, float sunSine) {
    vec2 size = vec2(textureSize(ambient, 0));
    float root = sign(sunSine) * sqrt(abs(sunSine));
    float column = (root - AMBIENT_FIRST_ROOT) / (1.0 - AMBIENT_FIRST_ROOT) * (size.x - 1.0);
    return (exp(textureLod(ambient, (vec2(column, row) + 0.5) / size, 0.0)) - 1.0) * AMBIENT_UNIT;
}

vec4 ambientAt(float altitude, float sunSine) {
    return readAmbient(1.0 + sqrt(altitude / SKY_TOP) * float(textureSize(ambient, 0).y - 2), sunSine);
}

float rayleighPhase(float cosine) { return 3.0 / (16.0 * PI) * (1.0 + cosine * cosine); }

float henyeyGreenstein(float cosine, float g) {
    float d = 1.0 + g * (g - 2.0 * cosine);
    return (1.0 - g * g) / (4.0 * PI * d * sqrt(d));
}

// A broad lobe and a narrow aureole, with the mean cosine of continental aerosol.
float miePhase(float cosine) { return mix(henyeyGreenstein(cosine, 0.6), henyeyGreenstein(cosine, 0.86), 0.25); }

// A ray with its sun, and what it has gathered so far.
struct AirPath {
    AirRay ray;
    float sunRise;   // like ray.rise, for the direction of the sun
    float sunCosine; // between the ray and the sun
    float rayleighPhase;
    float miePhase;
    vec4 radiance;
    vec4 depth;
};

// The sun lies towards +X.
AirPath beginPath(float altitude, vec3 dir, bool grounded, float sunSine) {
    float cosine = dot(dir.xy, vec2(sqrt(saturate(1.0 - sunSine * sunSine)), sunSine));
    return AirPath(airRay(altitude, dir.y, grounded), (SKY_PLANET_RADIUS + altitude) * sunSine, cosine,
                   rayleighPhase(cosine), miePhase(cosine), vec4(0.0), vec4(0.0));
}

float sunSineAlong(AirPath path, float t, float altitude) {
    return (path.sunRise + t * path.sunCosine) / (SKY_PLANET_RADIUS + altitude);
}

// 1 - exp(-depth), which keeps its precision in thin air.
vec4 opacity(vec4 depth) { return mix(1.0 - exp(-depth), depth * (1.0 - 0.5 * depth), lessThan(depth, vec4(1e-2))); }

void advance(inout AirPath path, float from, float to) {
    float t = 0.5 * (from + to);
    float altitude = altitudeAlong(path.ray, t);
    float sunSine = sunSineAlong(path, t, altitude);
    Medium m = mediumAt(altitude);
    vec4 scattered = sunlightAt(altitude, sunSine) * (m.rayleigh * path.rayleighPhase + m.mie * path.miePhase) +
                     ambientAt(altitude, sunSine) * (m.rayleigh + m.mie);
    vec4 depth = m.extinction * (to - from);
    path.radiance += exp(-path.depth) * opacity(depth) * scattered / m.extinction;
    path.depth += depth;
}

// What lies at the end of the ray: the ground, or the faint glow of the upper
// air, which is brighter towards the horizon, where the layer is seen aslant.
vec4 backdrop(AirPath path, float groundAlbedo) {
    AirRay ray = path.ray;
    if (ray.grounded) {
        float sunSine = sunSineAlong(path, ray.reach, 0.0);
        return groundAlbedo * (sunlightAt(0.0, sunSine) * max(sunSine, 0.0) / PI + readAmbient(0.0, sunSine));
    }
    float riseAtLayer = sqrt(ray.rise * ray.rise + excess(AIRGLOW_ALTITUDE) - excess(ray.altitude));
    return air.airglow * (SKY_PLANET_RADIUS + AIRGLOW_ALTITUDE) / riseAtLayer;
}

// The radiance that arrives along the whole ray.
vec4 finishPath(AirPath path, int steps, float groundAlbedo) {
    float from = 0.0;
    for (int i = 1; i <= steps; i++) {
        float to = stepStart(path.ray, i, steps);
        advance(path, from, to);
        from = to;
    }
    return path.radiance + exp(-path.depth) * backdrop(path, groundAlbedo);
}

#endif
