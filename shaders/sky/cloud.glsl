// The sea of cloud that surrounds a terrain and laps over its edge.
#ifndef SKY_CLOUD_GLSL
#define SKY_CLOUD_GLSL

#include "lib/sky.glsl"
#include "sky/noise.glsl"

bool hasCloud() { return hasAir() && skyState.scenery.landHigh.x > skyState.scenery.landLow.x; }

// The terrain's shorter side, in metres, which all sizes of the cloud follow.
float landSize() {
    vec3 size = skyState.scenery.landHigh - skyState.scenery.landLow;
    return min(size.x, size.z);
}

// The sky along dir, with billows on it where it meets the level of the
// terrain's lowest ground. `width` is a pixel's, in radians.
vec3 skyOverCloud(vec3 dir, float width) {
    const float billowsAcross = 6.0, steepness = 0.2;
    const vec3 hollowShade = vec3(0.3, 0.24, 0.14); // hollows are lit by the blue sky
    vec3 sky = skyRadiance(dir);
    vec3 low = skyState.scenery.landLow;
    if (!hasCloud() || dir.y > -1e-3 || low.y >= 0.0) return sky;
    float metres = low.y / dir.y, scale = billowsAcross / landSize();
    vec3 billow = billows((dir.xz * metres - low.xz) * scale, width * metres * scale / -dir.y);

    // The plain is level snow. The cloud differs from it by its tilt to the sun and its hollows.
    vec3 sun = sunIlluminance(low.y) / PI, ambient = skyRadiance(vec3(0, 1, 0));
    float level = max(sunDirection().y, 0.0), tilt = -steepness * dot(billow.yz, sunDirection().xz);
    vec3 change = sun * (max(level + tilt, 0.0) - level) / (sun * level + 2.0 * ambient + 1e-9);
    change = 0.5 * change * inversesqrt(1.0 + change * change) + hollowShade * (billow.x + 0.3);
    float clearness = exp(-metres / (3.0 * landSize())) * throughSnowfall(dir, metres);
    return sky * (1.0 + change * clearness);
}

// The sine of the elevation above which nothing is lost in the cloud.
const float CLOUD_TOP = 0.02;

// The width of the band along the terrain's edge that the cloud may cover, so far from the camera.
float cloudBand(float metres) {
    const float widest = 0.22, perMetreAway = 0.45;
    return min(widest * landSize(), perMetreAway * metres);
}

bool mayReachCloud(float metres) {
    const float inCorners = 1.3; // the band's greatest reach from a side, in its widths
    vec2 toSides = min(-skyState.scenery.landLow.xz, skyState.scenery.landHigh.xz);
    return min(toSides.x, toSides.y) - metres < inCorners * cloudBand(metres);
}

// How much of a point, given from the camera, is lost in the cloud: all of it
// on the terrain's edge. The band narrows near the camera, which so keeps the
// ground at its feet, and spares what stands against the sky, where an edge
// is a skyline like any other.
float lostInCloud(vec3 p, vec3 dir) {
    vec3 low = skyState.scenery.landLow, high = skyState.scenery.landHigh;
    float band = cloudBand(length(p)), corner = 2.0 * band; // its radius
    vec2 within = min(p.xz - low.xz, high.xz - p.xz);
    float inside = corner - length(max(corner - within, 0.0));
    if (!hasCloud() || inside >= band) return 0.0;
    // It reaches farther up the valleys than over the ridges.
    float height = saturate((p.y - low.y) / (high.y - low.y));
    float ragged = billows((p.xz - low.xz) * (8.0 / landSize()), 0.0).x;
    band *= clamp(0.8 - 0.4 * height + 0.7 * ragged, 0.2, 1.0);
    // Squared, as sunlit slopes are brighter than the cloud, and show through a little of it.
    float left = 1.0 - smoothstep(0.0, 0.9, 1.0 - inside / band);
    return (1.0 - left * left) * (1.0 - smoothstep(-0.03, CLOUD_TOP, dir.y));
}

#endif
