// One workgroup traces a slice of one body's shadow into one cascade. Its x is
// the body, its y the slice and its z the cascade. Slices share out the parts,
// or the rows of a body that has just one.
#version 460
#include "lib/bodies.glsl"

const ivec2 BLOCK = ivec2(16, 8);

layout(local_size_x = BLOCK.x, local_size_y = BLOCK.y) in;

layout(binding = 0) buffer CascadeBlock { uint cascades[]; };

// Half of a box about a part's own origin that holds it.
vec3 ownHalfSize(int part) {
    vec4 wall = parts[part].wall;
    vec3 ends = parts[part].ends;
    if (parts[part].kind == PART_BOX) return wall.xwy;
    float radius = parts[part].kind == PART_CONE ? wall.x + abs(wall.y) * wall.w : max(ends.y, ends.z);
    return vec3(radius, parts[part].kind == PART_CONE ? wall.w : ends.x + radius, radius);
}

void shadowPart(int part, int cascade, int slice, int slices) {
    int side = view.cascadeSize;
    mat4 clipFromWorld = view.clipFromWorld[1 + cascade];
    mat3x4 rows = partRows(part, false);
    mat3 axes = transpose(mat3(clipFromWorld)), worldFromOwn = inverse(transpose(mat3(rows)));
    vec3 centre = fromPlace(parts[part].centre) - worldFromOwn * vec3(rows[0].w, rows[1].w, rows[2].w);
    vec3 clip = (clipFromWorld * vec4(centre, 1.0)).xyz, halfSize = ownHalfSize(part);

    mat3 clipFromOwn = mat3(clipFromWorld) * worldFromOwn;
    vec3 reach = abs(clipFromOwn[0]) * halfSize.x + abs(clipFromOwn[1]) * halfSize.y + abs(clipFromOwn[2]) * halfSize.z;
    if (any(greaterThan(abs(clip.xy) - reach.xy, vec2(1))) || clip.z + reach.z < 0.0) return;
    ivec2 low = max(ivec2((max(clip.xy - reach.xy, -1.0) * 0.5 + 0.5) * float(side)), 0);
    ivec2 high = min(ivec2((min(clip.xy + reach.xy, 1.0) * 0.5 + 0.5) * float(side)), side - 1);

    float radius = view.cascadeRadii[cascade], depthPerMetre = length(axes[2]);
    mat3 ownAxes = transpose(mat3(rows)) * axes;
    uint kind = parts[part].kind;
    vec4 wall = parts[part].wall;
    vec3 ends = parts[part].ends, toSun = ownAxes[2] / depthPerMetre;
    for (int y = low.y + slice * BLOCK.y + int(gl_LocalInvocationID.y); y <= high.y; y += BLOCK.y * slices) {
        for (int x = low.x + int(gl_LocalInvocationID.x); x <= high.x; x += BLOCK.x) {
            vec2 offset = ((vec2(x, y) + 0.5) / float(side) * 2.0 - 1.0 - clip.xy) * (radius * radius);
            vec2 span = ownSpan(kind, wall, ends, ownAxes[0] * offset.x + ownAxes[1] * offset.y, toSun);
            if (span.x > span.y) continue;
            // Halfway through: as far as can be from both acne on the lit side and leaks on the dark one.
            float depth = saturate(clip.z + 0.5 * (span.x + span.y) * depthPerMetre);
            atomicMax(cascades[(cascade * side + y) * side + x], floatBitsToUint(depth));
        }
    }
}

void main() {
    int index = int(gl_WorkGroupID.x), slice = int(gl_WorkGroupID.y), cascade = int(gl_WorkGroupID.z);
    int first = bodies[index].firstPart, count = bodies[index].parts;
    bool whole = count == 1;
    for (int i = whole ? 0 : slice; i < count; i += SHADOW_SLICES) {
        shadowPart(first + i, cascade, whole ? slice : 0, whole ? SHADOW_SLICES : 1);
    }
}
