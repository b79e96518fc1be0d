// Code generated from layout/sky.go by go generate. DO NOT EDIT.
#ifndef LAYOUT_SKY_GLSL
#define LAYOUT_SKY_GLSL

#include "lib/prelude.glsl"

// The values of SkyParams.Model.
const uint SKY_MODEL_ATMOSPHERE = 0u;
const uint SKY_MODEL_UNIFORM = 1u;
const uint SKY_MODEL_NONE = 2u;

// SkyBinding is the first of the four bindings of lib/sky.glsl.
const int SKY_BINDING = 29;

// SunRadius is the sun's angular radius in radians.
const float SUN_RADIUS = 0.00465;

// SkyPlanetRadius is the Earth's mean radius in metres.
const float SKY_PLANET_RADIUS = 6.371e+06;

// SkyTop is the altitude where the air ends, in metres.
const float SKY_TOP = 100000.0;

// SkyHighestGround is the altitude in metres up to which sunlight is tabled.
const float SKY_HIGHEST_GROUND = 9000.0;

// SkyHazeRange is the longest distance in the haze tables, in metres.
const float SKY_HAZE_RANGE = 200000.0;

// The sizes of the tables that lib/sky.glsl reads, in texels.
const int SKY_VIEW_WIDTH = 96;
const int SKY_VIEW_HEIGHT = 160;
const int SKY_HAZE_WIDTH = 32;
const int SKY_HAZE_HEIGHT = 64;
const int SKY_HAZE_SLICES = 32;
const int SKY_SUNLIGHT_STEPS = 64;

// The air is tabled once for each of two lights. The moon's tables are those of
// a sun in its place, and lie below the sun's in the same images.
const int SKY_SUN = 0;
const int SKY_MOON = 1;
const int SKY_LIGHTS = 2;

// CirrusAltitude is in metres above sea level.
const float CIRRUS_ALTITUDE = 9000.0;

// SnowfallReach is the scale height of falling snow above and below the camera, in metres.
const float SNOWFALL_REACH = 400.0;

// SkyParams is the sky as one camera sees it.
struct SkyParams {
    // The key light is the one that casts shadows: the sun, or at night the moon.
    vec3 key; // unit, towards it
    int keyLight; // SkySun or SkyMoon
    vec3 keyShare; // of the light in its tables
    uint model;
    vec3 moonlight; // as a share of sunlight
    float snowfall; // its extinction at the camera, per metre
    vec2 sunHeading; // unit: the x and z of its direction
    vec2 moonHeading;
    float luminance; // of the uniform sky, cd/m²
    float altitude; // of the camera, m
    float horizon; // tan(elevation / 2) of the horizon in the tables
    uint pad0;
};

// Scenery is what only the camera sees of the sky.
struct Scenery {
    mat4 galaxyFromWorld;
    vec3 sun; // unit, towards it
    float starlight; // 0 by day and 1 at night
    vec3 moon;
    float moonRadius; // in radians; 0 for none
    vec3 moonNorth; // unit, in the plane of the disc
    uint pad0;
    vec3 moonSunward; // unit: to the disc's right, to its north, and towards the camera
    uint pad1;
    vec3 moonRadiance; // above the air, where light and sight meet the ground alike, cd/m²
    uint pad2;
    // The terrain's bounds, from the camera. They are equal if no cloud surrounds it.
    vec3 landLow;
    uint pad3;
    vec3 landHigh;
    float cirrus; // from 0, a clear sky, to 1
    // The x and z of the way that it streams, and of the camera in metres.
    vec2 cirrusWind;
    vec2 cirrusEye;
};

// SkyLight is what the GPU tables of one light, besides its images.
struct SkyLight {
    vec4 disc; // its mean radiance from the camera, cd/m²
    vec4 daylight; // all its light on level ground at the camera, lux
    // Its direct illuminance in lux, by the square root of altitude.
    vec4 direct[64];
};

// SkyState is the buffer of lib/sky.glsl. The GPU writes Lights, and the CPU the rest.
struct SkyState {
    SkyParams params;
    Scenery scenery;
    SkyLight lights[2];
};

// SkyViewpoint is all that one light's tables depend on.
struct SkyViewpoint {
    int light; // SkySun or SkyMoon
    float sine; // of its elevation
    float altitude; // the camera's, rounded
    float horizon; // tan(elevation / 2) of the horizon from there
};

// SkyAir is the optics of the air at four wavelengths. Coefficients are per
// metre, where each constituent is densest.
struct SkyAir {
    // Takes a spectrum, as a share of the sun's, to linear Rec.709.
    mat4 rgbFromSpectrum;
    vec4 rayleigh;
    vec4 aerosolExtinction;
    vec4 ozoneAbsorption;
    vec4 sunlight; // above the air, lux
    vec4 airglow; // at the zenith, cd/m²
};

#endif
