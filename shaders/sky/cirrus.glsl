// A thin sheet of ice cloud, high above the terrain. It casts no shadow.
#ifndef SKY_CIRRUS_GLSL
#define SKY_CIRRUS_GLSL

#include "lib/sky.glsl"
#include "sky/noise.glsl"

// In metres: the size of a bank of it across the wind.
const float CIRRUS_BANK = 6.5e3;

// Its optical depth at a point given in banks, along and across the wind. Each
// octave bends the finer ones, which draws them out into fibres and hooks.
float cirrusDepth(vec2 p, float blur) {
    const mat2 finer = mat2(1.9, -0.45, 0.25, 2.05);
    p.x /= 2.3;
    const float falloff = 0.7;
    float sum = mix(-0.4, 0.45, skyState.scenery.cirrus), weight = 0.5;
    // It stops once the finer octaves are too fine to show, or could make no cloud between them.
    [[dont_unroll]] for (int i = 0; i < 9 && blur < 0.5 && sum + weight / (1.0 - falloff) > 0.0; i++) {
        vec3 n = swell(p + float(i) * 17.3);
        sum += weight * n.x * saturate(1.5 - 3.0 * blur);
        p = finer * (p + (i < 4 ? 0.15 : 0.07) * vec2(0.5 * n.z, 1.6 * n.x));
        weight *= falloff;
        blur *= 2.0;
    }
    float excess = max(sum, 0.0);
    return 1.2 * skyState.scenery.cirrus * excess * excess / (0.4 + excess);
}

// Radiance per lux and per unit of optical depth. Ice sends most light onwards.
float icePhase(float cosine) {
    const float forward = 0.7, even = 0.55;
    float d = 1.0 + forward * (forward - 2.0 * cosine);
    return (even + (1.0 - even) * (1.0 - forward * forward) / (d * sqrt(d))) / (4.0 * PI);
}

// The sky along dir with the cloud in it. `clear` is its radiance without, and
// `beyond` that of the sun, moon and stars. `width` is a pixel's, in radians.
vec3 withCirrus(vec3 clear, vec3 beyond, vec3 dir, float width) {
    float rise = CIRRUS_ALTITUDE - skyState.params.altitude, climb = SKY_PLANET_RADIUS * dir.y;
    if (skyState.scenery.cirrus == 0.0 || rise <= 0.0 || dir.y <= 0.0) return clear + beyond;
    float chord = sqrt(climb * climb + 2.0 * SKY_PLANET_RADIUS * rise);
    float metres = 2.0 * SKY_PLANET_RADIUS * rise / (chord + climb), sine = chord / SKY_PLANET_RADIUS;
    vec2 wind = skyState.scenery.cirrusWind, at = (skyState.scenery.cirrusEye + dir.xz * metres) / CIRRUS_BANK;
    float depth = cirrusDepth(vec2(dot(at, wind), at.y * wind.x - at.x * wind.y), width * metres / (sine * CIRRUS_BANK));
    if (depth == 0.0) return clear + beyond;
    // It thins out before a climbing camera reaches it, and at the horizon.
    float cover = (1.0 - exp(-depth / (sine + 0.25))) * smoothstep(0.0, 1500.0, rise) * smoothstep(0.0, 0.08, dir.y);

    // After sunset it is lit by the afterglow, whose arch it sees from higher up than the camera does.
    const float archSteradians = 2.0, archSine = 0.03, scatteredAgain = 2.8;
    vec3 arch = vec3(skyState.params.sunHeading.x, archSine, skyState.params.sunHeading.y);
    vec3 light = sunIlluminance(rise) * icePhase(dot(dir, sunDirection())) * scatteredAgain;
    light += skyRadiance(arch) * archSteradians * icePhase(dot(dir, arch));
    vec3 air = exp(-textureLod(skyExtinction, vec2(1.0, skyLookup(dir, skyState.params.sunHeading).y), 0.0).rgb * SKY_HAZE_RANGE);
    // Most of the sky's own light comes from the air below the cloud.
    const float aboveShare = 0.4;
    cover *= throughSnowfall(dir, metres);
    return clear * (1.0 - aboveShare * cover * air) + light * air * cover + beyond * (1.0 - cover);
}

#endif
