// The textures of imported materials, and the holes that their masks cut.
#ifndef LIB_MAPS
#define LIB_MAPS
#include "lib/props.glsl"

// Within 0.002 of the sRGB curve, without its branch or its power.
vec3 fromSrgb(vec3 c) {
    return c * (c * (c * 0.305306011 + 0.682171111) + 0.012522878);
}

// Where a vertex lies in a map's texture.
vec2 mapped(PropMap m, uint vertex) {
    vec3 uv = vec3(propVertices[vertex + m.secondUV].uv, 1.0);
    return vec2(dot(m.u, uv), dot(m.v, uv));
}

ivec2 mapSize(PropMap m) {
    return ivec2(m.size & 0xffffu, m.size >> 16);
}

// A bilinear sample of one mip. A mirror's edge filters as a clamped one does.
vec4 mipSample(PropMap m, uint first, ivec2 size, vec2 uv, bool nearest, bool srgb) {
    bvec2 repeats = equal(m.wrap, uvec2(WRAP_REPEAT));
    uv = mix(saturate(uv), 1.0 - abs(2.0 * fract(0.5 * uv) - 1.0), equal(m.wrap, uvec2(WRAP_MIRROR))) * vec2(not(repeats)) + fract(uv) * vec2(repeats);
    vec2 at = uv * vec2(size) - 0.5, corner = floor(at), f = nearest ? step(0.5, at - corner) : at - corner;
    ivec2 low = clamp(ivec2(corner), ivec2(-1), size - 1), high = low + 1;
    low = mix(low, mix(ivec2(0), size - 1, repeats), lessThan(low, ivec2(0)));
    high = mix(high, mix(size - 1, ivec2(0), repeats), greaterThanEqual(high, size));
    vec4 sum = vec4(0);
    [[unroll]] for (int i = 0; i < 4; i++) {
        bvec2 far = bvec2(i & 1, i >> 1);
        ivec2 texel = mix(low, high, far);
        vec2 share = mix(1.0 - f, f, far);
        vec4 value = unpackUnorm4x8(texels[first + uint(texel.y * size.x + texel.x)]);
        sum += share.x * share.y * (srgb ? vec4(fromSrgb(value.rgb), value.a) : value);
    }
    return sum;
}

// A trilinear sample, for a pixel that covers `area` of the unit square.
vec4 mapSample(PropMap m, vec2 uv, float area, bool srgb) {
    ivec2 size = mapSize(m);
    float level = 0.5 * log2(clamp(area * float(size.x * size.y), 1.0, 1e9));
    bool nearest = m.nearest != 0u && level == 0.0;
    uint first = m.texels;
    for (; level >= 1.0 && size != ivec2(1); level -= 1.0) {
        first += uint(size.x * size.y);
        size = max(size >> 1, 1);
    }
    float coarse = size == ivec2(1) ? 0.0 : level;
    vec4 sum = vec4(0);
    [[dont_unroll]] for (int i = 0; i < (coarse > 0.0 ? 2 : 1); i++) {
        sum += (i == 0 ? 1.0 - coarse : coarse) * mipSample(m, first, size, uv, nearest, srgb);
        first += uint(size.x * size.y);
        size = max(size >> 1, 1);
    }
    return sum;
}

// Whether a point of a triangle, given by its corners' weights, is no hole. Every view and ray
// reads the finest mip, so all agree, and leaves cover as much from afar as from near.
bool isSolid(uvec4 triangle, vec3 weights, bool toShadows) {
    uint finish = materials[triangle.w & MATERIAL_BITS].finish;
    PropMap m = finishes[finish].maps[MAP_MASK];
    float value = 1.0;
    if (m.size != 0u) {
        vec2 uv = mat3x2(mapped(m, triangle.x), mapped(m, triangle.y), mapped(m, triangle.z)) * weights;
        vec4 texel = mipSample(m, m.texels, mapSize(m), uv, m.nearest != 0u, false);
        value = finishes[finish].channel == 0u ? texel.r : texel.a;
    }
    uvec3 alphas = uvec3(propVertices[triangle.x].color, propVertices[triangle.y].color, propVertices[triangle.z].color) >> 24;
    float opacity = (finishes[finish].bias + finishes[finish].gain * value) * dot(vec3(alphas), weights) / 255.0;
    // The margin keeps rounding from cutting holes where the cutoff is the opacity itself.
    return opacity + 1e-4 >= (toShadows ? finishes[finish].shadow : finishes[finish].seen);
}

// Whether a triangle's mask has to be asked.
bool hasHoles(uvec4 triangle, bool toShadows) {
    return MASKS && (triangle.w & (toShadows ? SHEER_TRIANGLE : HOLED_TRIANGLE)) != 0u;
}

// The area of each of the panes that carry the light of a glowing triangle of some area.
float paneArea(uint triangle, float area) {
    if (!IMPORTS) return area;
    uvec4 t = propTriangles[triangle];
    uint finish = materials[t.w & MATERIAL_BITS].finish;
    if (finish == 0u) return area;
    if (finishes[finish].unsampled != 0u) return 1e30;
    vec3 a = propVertices[t.x].position;
    float inModel = 0.5 * length(cross(propVertices[t.y].position - a, propVertices[t.z].position - a));
    float quarterings = clamp(ceil(0.5 * log2(inModel / PANE_AREA + 1e-9)), 0.0, float(MOST_QUARTERINGS));
    return finishes[finish].maps[MAP_GLOW].size == 0u ? area : area * exp2(-2.0 * quarterings);
}

#endif
