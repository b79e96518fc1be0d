// What a point on a prop's triangle looks like.
#ifndef LIB_MATERIAL
#define LIB_MATERIAL
#include "lib/props.glsl"

// Within 0.002 of the sRGB curve, without its branch or its power.
vec3 fromCodes(uint codes) {
    vec3 c = unpackUnorm4x8(codes).rgb;
    return c * (c * (c * 0.305306011 + 0.682171111) + 0.012522878);
}

// A bilinear sample of a repeating image.
vec3 mipColour(uint first, ivec2 size, vec2 uv) {
    vec2 at = fract(uv) * vec2(size) - 0.5, corner = floor(at), f = at - corner;
    ivec2 low = ivec2(corner), high = low + 1;
    low = mix(low, size - 1, lessThan(low, ivec2(0)));
    high = mix(high, ivec2(0), greaterThanEqual(high, size));
    uvec2 rows = first + uvec2(ivec2(low.y, high.y) * size.x);
    return mix(mix(fromCodes(texels[rows.x + low.x]), fromCodes(texels[rows.x + high.x]), f.x),
               mix(fromCodes(texels[rows.y + low.x]), fromCodes(texels[rows.y + high.x]), f.x), f.y);
}

// A trilinear sample, for a pixel that covers `area` of the unit square.
vec3 textureColour(PropMaterial m, vec2 uv, float area) {
    ivec2 size = ivec2(m.size & 0xffffu, m.size >> 16);
    float level = 0.5 * log2(max(area * float(size.x * size.y), 1.0));
    uint first = m.texels;
    vec3 colour = vec3(0);
    for (float left = 1.0; left > 0.0; level -= 1.0) {
        float weight = size == ivec2(1) ? left : min(saturate(1.0 - level) * left, left);
        if (weight > 0.0) colour += weight * mipColour(first, size, uv);
        left -= weight;
        first += uint(size.x * size.y);
        size = max(size >> 1, 1);
    }
    return colour;
}

vec3 vertexNormal(PropVertex v) {
    return vec3(unpackSnorm2x16(v.normal.x), unpackSnorm2x16(v.normal.y).x);
}

struct PropLook {
    vec3 normal, albedo, emission;
    float snowShare;
};

vec3 materialColour(PropMaterial m, vec2 uv, float area) {
    return m.size == 0u ? m.color : m.color * textureColour(m, uv, area);
}

// A ray along dir that meets a triangle's back sees its colour, and no glow.
PropLook propLook(int instance, uint triangle, vec3 p, vec3 dir) {
    uvec4 t = propTriangles[triangle];
    PropVertex a = propVertices[t.x], b = propVertices[t.y], c = propVertices[t.z];
    PropMaterial m = materials[t.w & ~SNOW_TRIANGLE];
    float load = snowLoad(instance);
    a.position = ladenVertex(t.x, load), b.position = ladenVertex(t.y, load), c.position = ladenVertex(t.z, load);
    vec3 ab = b.position - a.position, ac = c.position - a.position, ap = toModel(instance, p) - a.position;
    vec3 face = cross(ab, ac);
    float doubled = max(length(face), 1e-18); // its area
    face /= doubled;

    // A rasterized point may lie a little outside a thin triangle.
    vec2 bc = saturate(vec2(dot(cross(ap, ac), face), dot(cross(ab, ap), face)) / doubled);
    bc /= max(bc.x + bc.y, 1.0);
    vec3 w = vec3(1.0 - bc.x - bc.y, bc);

    float facing = dot(normalize(directionToModel(instance, dir)), face);
    vec2 u = b.uv - a.uv, v = c.uv - a.uv, uv = a.uv + u * bc.x + v * bc.y;
    float width = length(p) * pixelAngle() / largestScale(instance);
    float area = width * width / max(abs(facing), 0.1) * abs(u.x * v.y - u.y * v.x) / doubled;
    vec3 albedo = materialColour(m, uv, area);
    // Even a light fall whitens a bough.
    if (m.thawed != 0u && load < 1.0) albedo = mix(materialColour(materials[m.thawed], uv, area), albedo, load * (2.0 - load));
    albedo *= mat3(fromCodes(a.color), fromCodes(b.color), fromCodes(c.color)) * w;
    float snowShare = m.thawed != 0u ? smoothstep(0.4, 0.75, albedo.g) : float(t.w >= SNOW_TRIANGLE);

    vec3 normal = mat3(vertexNormal(a), vertexNormal(b), vertexNormal(c)) * w + 1e-4 * face;
    normal = normalize(rotate(instances[instance].rotation, normal / instances[instance].scale));
    // The margin keeps a face that is drawn edge-on from turning over.
    bool behind = facing > 0.01;
    return PropLook(behind ? -normal : normal, albedo, behind ? vec3(0) : m.emission, snowShare);
}

#endif
