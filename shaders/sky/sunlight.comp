// One invocation finds the sun's illuminance at one altitude.
#version 460
#include "sky/sunlight.glsl"

layout(local_size_x = SKY_SUNLIGHT_STEPS) in;

layout(binding = 2) buffer StateBlock { SkyState state; };

void main() {
    uint i = gl_LocalInvocationIndex;
    float sunSine = state.params.sun.y;
    float root = float(i) / float(SKY_SUNLIGHT_STEPS - 1);
    state.sunlight[i] = vec4(toRgb(sunlightAt(root * root * SKY_HIGHEST_GROUND, sunSine)), 0.0);
    if (i == 0u) {
        const float solidAngle = PI * SUN_RADIUS * SUN_RADIUS;
        state.disc = vec4(toRgb(attenuatedSun(state.params.tableAltitude, sunSine)) / solidAngle, 0.0);
    }
}
