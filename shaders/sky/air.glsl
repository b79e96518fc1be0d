// What the air is made of, and rays through it. Lengths are in metres. A vec4
// holds one value for each of the four wavelengths.
#ifndef SKY_AIR_GLSL
#define SKY_AIR_GLSL

#include "layout/sky.glsl"

layout(binding = 0) uniform AirBlock { SkyAir air; };

const float RAYLEIGH_SCALE_HEIGHT = 8000.0;
const float AEROSOL_SCALE_HEIGHT = 1500.0;
const float AEROSOL_ALBEDO = 0.95;
// The thin sulphate layer of the stratosphere, which tints the twilight arch.
const float SULPHATE_ALTITUDE = 20e3;
const float SULPHATE_HALF_WIDTH = 10e3;
const float SULPHATE_DENSITY = 0.012; // as a share of the aerosol at sea level
const float OZONE_ALTITUDE = 25e3;
const float OZONE_HALF_WIDTH = 15e3;

// Coefficients, per metre.
struct Medium {
    vec4 rayleigh;
    vec4 mie;
    vec4 extinction;
};

float layerDensity(float altitude, float peak, float halfWidth) { return max(0.0, 1.0 - abs(altitude - peak) / halfWidth); }

Medium mediumAt(float altitude) {
    vec4 rayleigh = air.rayleigh * exp(-altitude / RAYLEIGH_SCALE_HEIGHT);
    float sulphate = SULPHATE_DENSITY * layerDensity(altitude, SULPHATE_ALTITUDE, SULPHATE_HALF_WIDTH);
    vec4 aerosol = air.aerosolExtinction * (exp(-altitude / AEROSOL_SCALE_HEIGHT) + sulphate);
    vec4 ozone = air.ozoneAbsorption * layerDensity(altitude, OZONE_ALTITUDE, OZONE_HALF_WIDTH);
    return Medium(rayleigh, aerosol * AEROSOL_ALBEDO, rayleigh + aerosol + ozone);
}

// The deepest twilight colours lie outside Rec.709, and are clipped to it.
vec3 toRgb(vec4 spectrum) { return max((air.rgbFromSpectrum * spectrum).rgb, 0.0); }

// r² - R², for a point at radius r on a planet of radius R. All geometry goes
// through this: r itself, as a float, is good to only half a metre.
float excess(float altitude) { return altitude * (2.0 * SKY_PLANET_RADIUS + altitude); }

// The sine of the horizon's elevation.
float horizonSine(float altitude) { return -sqrt(excess(altitude)) / (SKY_PLANET_RADIUS + altitude); }

struct AirRay {
    float altitude; // of the origin
    float rise;     // the origin's radius times the sine of the ray's elevation
    float reach;    // to the ground, or else to the top of the air
    bool grounded;
};

AirRay airRay(float altitude, float sine, bool grounded) {
    float rise = (SKY_PLANET_RADIUS + altitude) * sine;
    float gap = rise * rise - excess(altitude);
    float reach = grounded ? excess(altitude) / max(sqrt(max(gap, 0.0)) - rise, 1.0) : sqrt(gap + excess(SKY_TOP)) - rise;
    return AirRay(altitude, rise, max(reach, 0.0), grounded);
}

// A ray that runs on below sea level stays in the air of sea level.
float altitudeAlong(AirRay ray, float t) {
    float e = max(excess(ray.altitude) + t * (t + 2.0 * ray.rise), 0.0);
    return e / (sqrt(SKY_PLANET_RADIUS * SKY_PLANET_RADIUS + e) + SKY_PLANET_RADIUS);
}

// Where step i of n begins. Steps are shortest at the ray's lowest point,
// where the air is densest.
float stepStart(AirRay ray, int i, int n) {
    float lowest = clamp(-ray.rise, 0.0, ray.reach);
    float root = mix(-sqrt(lowest), sqrt(ray.reach - lowest), float(i) / float(n));
    return lowest + root * abs(root);
}

#endif
