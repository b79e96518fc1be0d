// All that lies beyond the air.
#ifndef SKY_HEAVENS_GLSL
#define SKY_HEAVENS_GLSL

#include "sky/discs.glsl"
#include "sky/stars.glsl"

// A star's deviation in pixels: the least at which it keeps its brightness as it crosses them.
const float STAR_BLUR = 0.55;

// To be added to skyRadiance in a pixel `width` radians wide that is sampled
// along dir. The moon and stars are filtered about its centre instead, so they
// do not shake with the samples.
vec3 heavens(vec3 dir, vec3 centre, float width) {
    float row = skyLookup(dir, skyState.params.sunHeading).y;
    if (!hasAir() || row < 0.5) return vec3(0);
    vec4 moon = moonDisc(centre, width);
    vec3 faint = moon.rgb;
    if (skyState.scenery.starlight > 0.0) {
        vec3 galactic = mat3(skyState.scenery.galaxyFromWorld) * centre;
        faint += starlight(galactic, STAR_BLUR * width) * (skyState.scenery.starlight * (1.0 - moon.a));
    }
    vec3 depth = textureLod(skyExtinction, vec2(1.0, row), 0.0).rgb * SKY_HAZE_RANGE;
    return (sunDisc(dir) + faint * exp(-depth)) * throughSnowfall(dir, SKY_HAZE_RANGE);
}

#endif
