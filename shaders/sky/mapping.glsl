// How directions and distances map to the texels of the view and haze tables.
#ifndef SKY_MAPPING_GLSL
#define SKY_MAPPING_GLSL

#include "layout/sky.glsl"

// u is the sine of half the azimuth from the sun: the sky is symmetric about
// the sun's vertical plane. v is 0.5 on the horizon, and texels crowd there,
// where the sky changes fastest. Elevation enters as the tangent of its half,
// which needs no arc function and, unlike the sine, does not stall at the zenith.
vec2 skyCoordinates(vec3 dir, vec2 sunHeading, float horizon) {
    float level = length(dir.xz);
    float u = 0.5 * length(dir.xz / max(level, 1e-6) - sunHeading);
    float above = dir.y / (1.0 + level) - horizon;
    return vec2(u, 0.5 + 0.5 * sign(above) * sqrt(abs(above) / (1.0 - sign(above) * horizon)));
}

// The inverse of skyCoordinates, for a sun that lies towards +X.
vec3 skyDirection(vec2 uv, float horizon) {
    float side = 2.0 * uv.y - 1.0;
    float tangent = horizon + side * abs(side) * (1.0 - sign(side) * horizon);
    float level = (1.0 - tangent * tangent) / (1.0 + tangent * tangent);
    vec2 heading = vec2(1.0 - 2.0 * uv.x * uv.x, 2.0 * uv.x * sqrt(1.0 - uv.x * uv.x));
    return vec3(level * heading.x, tangent * (1.0 + level), level * heading.y);
}

// Where coordinates lie in an image that stacks one table of so many rows for
// each light. The filter must not reach into the next.
vec2 inRowsOf(int light, vec2 uv, int rows) {
    float halfTexel = 0.5 / float(rows);
    return vec2(uv.x, (float(light) + clamp(uv.y, halfTexel, 1.0 - halfTexel)) / float(SKY_LIGHTS));
}

// The fractional slice that holds a distance.
float skyHazeSlice(float metres) { return sqrt(metres / SKY_HAZE_RANGE) * float(SKY_HAZE_SLICES) - 1.0; }

// The inverse of skyHazeSlice.
float skyHazeDistance(float slice) {
    float root = (slice + 1.0) / float(SKY_HAZE_SLICES);
    return root * root * SKY_HAZE_RANGE;
}

#endif
