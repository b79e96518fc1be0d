// What a point on a prop's triangle looks like.
#ifndef LIB_MATERIAL
#define LIB_MATERIAL
#include "lib/dusting.glsl"
#include "lib/maps.glsl"

vec3 fromCodes(uint codes) {
    return fromSrgb(unpackUnorm4x8(codes).rgb);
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
    for (; level >= 1.0 && size != ivec2(1); level -= 1.0) {
        first += uint(size.x * size.y);
        size = max(size >> 1, 1);
    }
    vec3 colour = mipColour(first, size, uv);
    if (level == 0.0 || size == ivec2(1)) return colour;
    return mix(colour, mipColour(first + uint(size.x * size.y), max(size >> 1, 1), uv), level);
}

vec3 vertexNormal(PropVertex v) {
    return vec3(unpackSnorm2x16(v.normal.x), unpackSnorm2x16(v.normal.y).x);
}

vec3 normalFromModel(int instance, vec3 normal) {
    return normalize(rotate(instances[instance].rotation, normal / instances[instance].scale));
}

struct PropLook {
    vec3 normal, albedo, emission;
    float snowShare;
    vec2 gloss; // as in Surface
};

vec3 materialColour(PropMaterial m, vec2 uv, float area) {
    return m.size == 0u ? m.color : m.color * textureColour(m, uv, area);
}

// Where on a triangle a point lies, and how its pixel meets it, in the model's space.
struct TrianglePoint {
    vec3 ab, ac;  // the triangle's sides
    vec2 weights; // of b and c
    float share;  // of the parallelogram of the sides that the pixel covers
};

// Applies a finish's maps to a look whose normal is a unit vector in the model's space.
void addMaps(inout PropLook look, uint finish, uvec4 t, TrianglePoint at) {
    look.gloss = vec2(finishes[finish].roughness, finishes[finish].metallic);
    [[dont_unroll]] for (int i = MAP_COLOR; i <= MAP_NORMAL; i++) {
        PropMap m = finishes[finish].maps[i];
        if (m.size == 0u) continue;
        vec2 a = mapped(m, t.x), u = mapped(m, t.y) - a, v = mapped(m, t.z) - a;
        float spanned = u.x * v.y - u.y * v.x;
        vec3 value = mapSample(m, a + u * at.weights.x + v * at.weights.y, at.share * abs(spanned), i <= MAP_GLOW).rgb;
        if (i == MAP_COLOR) look.albedo *= value;
        if (i == MAP_GLOW) look.emission *= value;
        if (i == MAP_GLOSS) look.gloss *= value.gb;
        vec3 right = (at.ab * v.y - at.ac * u.y) * sign(spanned), up = (at.ab * v.x - at.ac * u.x) * sign(spanned);
        right -= look.normal * dot(right, look.normal);
        if (i == MAP_NORMAL && dot(right, right) > 1e-30) {
            right = normalize(right);
            vec3 across = cross(look.normal, right), tilt = 2.0 * value - 1.0;
            tilt.xy *= finishes[finish].bumpiness;
            look.normal = right * tilt.x + across * (tilt.y * sign(dot(across, up))) + look.normal * max(tilt.z, 0.05);
        }
    }
    look.gloss.x = max(look.gloss.x, 1e-3);
}

void addDusting(inout PropLook look, float share) {
    const vec3 snow = vec3(0.88, 0.9, 0.92);
    share *= saturate(1.0 - 20.0 * luminance(look.emission)); // what glows is warm
    look.albedo = mix(look.albedo, snow, share);
    look.gloss = mix(look.gloss, vec2(1, 0), share);
    look.snowShare = share;
}

// A ray along dir that meets a triangle's back sees its colour, and no glow unless it is two-sided.
PropLook propLook(int instance, uint triangle, vec3 p, vec3 dir) {
    uvec4 t = propTriangles[triangle];
    PropVertex a = propVertices[t.x], b = propVertices[t.y], c = propVertices[t.z];
    PropMaterial m = materials[t.w & MATERIAL_BITS];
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
    if (m.size != 0u) m.emission *= albedo;
    // Even a light fall whitens a bough.
    if (m.thawed != 0u && load < 1.0) albedo = mix(materialColour(materials[m.thawed], uv, area), albedo, load * (2.0 - load));
    albedo *= mat3(fromCodes(a.color), fromCodes(b.color), fromCodes(c.color)) * w;
    float snowShare = m.thawed != 0u ? smoothstep(0.4, 0.75, albedo.g) : float(t.w >= SNOW_TRIANGLE);

    bool imported = IMPORTS && m.finish != 0u, twoSided = IMPORTS && (t.w & TWO_SIDED_TRIANGLE) != 0u;
    // The margin keeps a face that is drawn edge-on from turning over.
    bool behind = facing > (twoSided ? 0.0 : 0.01);
    vec3 normal = mat3(vertexNormal(a), vertexNormal(b), vertexNormal(c)) * w + 1e-4 * face;
    PropLook look = PropLook(normal, albedo, behind && !twoSided ? vec3(0) : m.emission, snowShare, vec2(0));
    vec3 smoothNormal = normal;
    if (imported) {
        // Rays would start inside the model from a normal that a file has point the wrong way.
        look.normal = smoothNormal = normalize(dot(normal, face) < 0.0 ? reflect(normal, face) : normal);
        addMaps(look, m.finish, t, TrianglePoint(ab, ac, bc, width * width / (max(abs(facing), 0.1) * doubled)));
    }
    look.normal = normalFromModel(instance, behind ? -look.normal : look.normal);
    if (imported) {
        // A normal map's ledges are too narrow to hold much.
        float rise = mix(normalFromModel(instance, behind ? -smoothNormal : smoothNormal).y, look.normal.y, 0.3);
        addDusting(look, dusting(instance, m.finish, p, rise, length(p) * pixelAngle(), (t.w & HOLED_TRIANGLE) != 0u));
    }
    return look;
}

#endif
