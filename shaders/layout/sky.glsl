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

// SkyParams is the sky as one camera sees it.
struct SkyParams {
    vec3 sun; // unit, towards the sun
    uint model;
    vec2 sunHeading; // unit: the x and z of Sun
    float luminance; // of the uniform sky, cd/m²
    float altitude; // of the camera, m
    // The tables are made for this altitude, which is the camera's, rounded.
    float tableAltitude;
    float horizon; // tan(elevation / 2) of the horizon from TableAltitude
    uint pad0[2];
};

// SkyState is the buffer of lib/sky.glsl. The CPU writes Params and the GPU
// the rest.
struct SkyState {
    SkyParams params;
    vec4 disc; // the sun's mean radiance from the camera, cd/m²
    // The sun's illuminance in lux, by the square root of altitude.
    vec4 sunlight[64];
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
