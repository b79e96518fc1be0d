// One invocation blends all the marks that touch its tile over one pixel of the picture.
// Tiles that no mark touches get no workgroup.
#version 460
#include "layout/overlay.glsl"

layout(local_size_x = OVERLAY_TILE_SIDE, local_size_y = OVERLAY_TILE_SIDE) in;

layout(push_constant) uniform Push { uint tileCount; };
layout(binding = 0) readonly buffer MarkBlock { OverlayMark marks[]; };
layout(binding = 1) readonly buffer TileBlock { OverlayTile tiles[]; };
layout(binding = 2) readonly buffer ListBlock { uint listed[]; };
layout(binding = 3) readonly buffer AtlasBlock { uint atlas[]; }; // four bytes of coverage to a word
layout(binding = 4, rgba8) uniform image2D picture;

float maskCoverage(OverlayMark m, vec2 point) {
    if (any(lessThan(point, m.from)) || any(greaterThan(point, m.to))) return 0.0;
    ivec2 at = ivec2(point - m.from);
    int texel = m.mask + at.y * int(m.to.x - m.from.x) + at.x;
    return unpackUnorm4x8(atlas[texel >> 2])[texel & 3];
}

// In pixels, and negative inside.
float edgeDistance(OverlayMark m, vec2 point) {
    vec2 span = m.to - m.from, offset = point - m.from;
    if (m.kind == MARK_LINE) return length(offset - span * saturate(dot(offset, span) / max(dot(span, span), 1e-6))) - m.radius;
    vec2 past = abs(offset - 0.5 * span) - 0.5 * span + m.radius;
    return length(max(past, 0.0)) + min(max(past.x, past.y), 0.0) - m.radius;
}

float coverage(OverlayMark m, vec2 point) {
    if (m.kind == MARK_MASK) return maskCoverage(m, point);
    float dist = edgeDistance(m, point);
    return m.blur > 0.0 ? 1.0 - smoothstep(-m.blur, m.blur, dist) : saturate(0.5 - dist);
}

void main() {
    uint index = gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x;
    if (index >= tileCount) return;
    OverlayTile tile = tiles[index];
    ivec2 pixel = tile.corner + ivec2(gl_LocalInvocationID.xy);
    if (any(greaterThanEqual(pixel, imageSize(picture)))) return;

    // The blend is of sRGB codes: that is what letters' coverage is designed for.
    vec2 point = vec2(pixel) + 0.5;
    vec3 colour = imageLoad(picture, pixel).rgb;
    for (uint i = tile.first; i < tile.end; i++) {
        OverlayMark m = marks[listed[i]];
        float across = saturate((point.x - m.from.x) / max(m.to.x - m.from.x, 1.0));
        vec4 paint = mix(unpackUnorm4x8(m.left), unpackUnorm4x8(m.right), across);
        colour = mix(colour, paint.rgb, paint.a * coverage(m, point));
    }
    imageStore(picture, pixel, vec4(colour, 1.0));
}
