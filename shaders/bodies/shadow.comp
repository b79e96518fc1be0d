// One workgroup traces a slice of one body's shadow into one cascade. Its x is
// the body, its y the slice and its z the cascade.
#version 460
#include "lib/bodies.glsl"

const int BLOCK = 8;

layout(local_size_x = BLOCK, local_size_y = BLOCK) in;

layout(binding = 0) buffer CascadeBlock { uint cascades[]; };

void main() {
    int index = int(gl_WorkGroupID.x), cascade = int(gl_WorkGroupID.z), side = view.cascadeSize;
    mat4 clipFromWorld = view.clipFromWorld[1 + cascade];
    mat3 axes = transpose(mat3(clipFromWorld));
    vec3 centre = fromPlace(bodies[index].centre), halfSize = bodies[index].halfSize;
    vec3 clip = (clipFromWorld * vec4(centre, 1.0)).xyz;

    vec4 q = bodies[index].rotation;
    vec3 reach = vec3(dot(abs(unrotate(q, axes[0])), halfSize), dot(abs(unrotate(q, axes[1])), halfSize),
                      dot(abs(unrotate(q, axes[2])), halfSize));
    if (any(greaterThan(abs(clip.xy) - reach.xy, vec2(1))) || clip.z + reach.z < 0.0) return;
    ivec2 low = max(ivec2((max(clip.xy - reach.xy, -1.0) * 0.5 + 0.5) * float(side)), 0);
    ivec2 high = min(ivec2((min(clip.xy + reach.xy, 1.0) * 0.5 + 0.5) * float(side)), side - 1);

    float radius = view.cascadeRadii[cascade], depthPerMetre = length(axes[2]);
    vec3 toSun = axes[2] / depthPerMetre;
    for (int y = low.y + int(gl_GlobalInvocationID.y); y <= high.y; y += BLOCK * SHADOW_SLICES) {
        for (int x = low.x + int(gl_LocalInvocationID.x); x <= high.x; x += BLOCK) {
            vec2 offset = ((vec2(x, y) + 0.5) / float(side) * 2.0 - 1.0 - clip.xy) * (radius * radius);
            Chord c = bodyChord(index, centre + axes[0] * offset.x + axes[1] * offset.y, toSun);
            if (c.enter > c.leave) continue;
            // Halfway through: as far as can be from both acne on the lit side and leaks on the dark one.
            float depth = saturate(clip.z + 0.5 * (c.enter + c.leave) * depthPerMetre);
            atomicMax(cascades[(cascade * side + y) * side + x], floatBitsToUint(depth));
        }
    }
}
