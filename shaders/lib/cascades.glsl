// The sun's shadows: from the cascades near the camera.
#ifndef LIB_CASCADES
#define LIB_CASCADES
#include "layout/shade.glsl"
#include "lib/sky.glsl"
#include "lib/view.glsl"

layout(binding = CASCADES_BINDING) readonly buffer CascadeBlock { float cascades[]; };

// The outer share of a cascade, over which it gives way to the next.
const float CASCADE_FADE = 0.15;

// The first cascade that holds a point, or CASCADE_COUNT. In the fade, a dither
// from 0 to 1 chooses.
int cascadeAt(vec3 p, float dither) {
    float limit = 1.0 - 8.0 / float(view.cascadeSize) - CASCADE_FADE * dither;
    int cascade = 0;
    for (; cascade < CASCADE_COUNT; cascade++) {
        vec3 clip = (view.clipFromWorld[1 + cascade] * vec4(p, 1.0)).xyz;
        if (max(max(abs(clip.x), abs(clip.y)), abs(clip.z * 2.0 - 1.0)) < limit) break;
    }
    return cascade;
}

// The lit share of a box three texels wide around a point.
float cascadeLight(int cascade, uint object, vec3 p, vec3 normal) {
    int side = view.cascadeSize;
    float texel = 2.0 * view.cascadeRadii[cascade] / float(side);
    // Clear of the receiver's own plane across the whole box. Lit snow is not in the
    // cascades, so it needs less, and shadows stay joined to what casts them.
    float clearance = (object == OBJECT_SNOW ? 0.7 : 2.2) * length(cross(normal, sunDirection()));
    p += (normal * clearance + sunDirection()) * texel;
    vec3 clip = (view.clipFromWorld[1 + cascade] * vec4(p, 1.0)).xyz;

    vec2 at = (clip.xy * 0.5 + 0.5) * float(side) - 1.5, corner = floor(at), f = at - corner;
    vec4 wx = vec4(1.0 - f.x, 1.0, 1.0, f.x), wy = vec4(1.0 - f.y, 1.0, 1.0, f.y);
    int first = (cascade * side + int(corner.y)) * side + int(corner.x);
    float lit = 0.0;
    [[unroll]] for (int y = 0; y < 4; y++) {
        int a = first + y * side;
        vec4 casters = vec4(cascades[a], cascades[a + 1], cascades[a + 2], cascades[a + 3]);
        lit += wy[y] * dot(wx, step(casters, vec4(clip.z)));
    }
    return lit / 9.0;
}

// One texel's answer, for what is too small or too far off to show its edges.
bool roughlyLit(int cascade, vec3 p) {
    const float clearance = 4.0; // texels
    int side = view.cascadeSize;
    vec3 clip = (view.clipFromWorld[1 + cascade] * vec4(p, 1.0)).xyz;
    ivec2 at = ivec2((clip.xy * 0.5 + 0.5) * float(side));
    return cascades[(cascade * side + at.y) * side + at.x] <= clip.z + clearance / (CASCADE_DEPTH * float(side));
}

// Moves a point over its surface, within the penumbra of what shades it. So over a
// few frames a shadow is sharp where it meets its caster, and soft farther off.
vec3 inPenumbra(int cascade, vec3 p, vec3 normal, vec2 dither) {
    const float widest = 3.0; // texels; the box hides the dither of no more
    const int reach = 3;
    int side = view.cascadeSize;
    float radius = view.cascadeRadii[cascade], texel = 2.0 * radius / float(side);
    vec3 clip = (view.clipFromWorld[1 + cascade] * vec4(p, 1.0)).xyz;
    ivec2 at = ivec2((clip.xy * 0.5 + 0.5) * float(side));
    int a = (cascade * side + at.y) * side + at.x;
    vec4 casters = vec4(cascades[a - reach], cascades[a + reach], cascades[a - reach * side], cascades[a + reach * side]);
    vec4 gaps = max(casters - clip.z, 0.0);
    float gap = dot(gaps, vec4(1)) / max(dot(sign(gaps), vec4(1)), 1.0) * (2.0 * CASCADE_DEPTH * radius);

    vec2 step = min(gap * SUN_RADIUS, widest * texel) * sqrt(dither.x) * vec2(cos(2.0 * PI * dither.y), sin(2.0 * PI * dither.y));
    vec3 across = step * mat3x2(view.clipFromWorld[1 + cascade]) * radius;
    // Along the sun's rays, back onto the surface's plane.
    return p + across - sunDirection() * (dot(across, normal) / max(dot(sunDirection(), normal), 0.02));
}

#endif
