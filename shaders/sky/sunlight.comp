// One invocation finds a light's illuminance at one altitude. The first also
// finds its disc, and sums its sky.
#version 460
#include "sky/mapping.glsl"
#include "sky/sunlight.glsl"

layout(local_size_x = SKY_SUNLIGHT_STEPS) in;

layout(binding = 2) buffer StateBlock { SkyState state; };
layout(binding = 3) uniform sampler2D view;

layout(push_constant) uniform Push { SkyViewpoint at; };

// The sky's illuminance on level ground, from directions that carry equal shares of it.
vec3 skylight() {
    const int rings = 6, spokes = 4;
    vec3 sum = vec3(0);
    for (int i = 0; i < rings * spokes; i++) {
        float squaredSine = (float(i / spokes) + 0.5) / float(rings), azimuth = PI * (float(i % spokes) + 0.5) / float(spokes);
        vec3 dir = vec3(cos(azimuth), 0.0, sin(azimuth)) * sqrt(1.0 - squaredSine) + vec3(0.0, sqrt(squaredSine), 0.0);
        sum += textureLod(view, inRowsOf(at.light, skyCoordinates(dir, vec2(1, 0), at.horizon), SKY_VIEW_HEIGHT), 0.0).rgb;
    }
    return sum * PI / float(rings * spokes);
}

void main() {
    uint i = gl_LocalInvocationIndex;
    float root = float(i) / float(SKY_SUNLIGHT_STEPS - 1);
    state.lights[at.light].direct[i] = vec4(toRgb(sunlightAt(root * root * SKY_HIGHEST_GROUND, at.sine)), 0.0);
    if (i == 0u) {
        const float solidAngle = PI * SUN_RADIUS * SUN_RADIUS;
        vec3 whole = toRgb(attenuatedSun(at.altitude, at.sine));
        state.lights[at.light].disc = vec4(whole / solidAngle, 0.0);
        state.lights[at.light].daylight = vec4(whole * max(at.sine, 0.0) + skylight(), 0.0);
    }
}
