// The light that a point of a producer sends to a surface, for each domain.
// `before` asks for the producer as it was on the previous frame.
#ifndef LIB_EMISSION
#define LIB_EMISSION
#include "lib/directions.glsl"
#include "lib/lamps.glsl"
#include "lib/random.glsl"
#include "trace/trace.glsl"

// Its light, integrated over a producer's coordinates, is the producer's.
struct LampRay {
    vec3 dir;
    float dist;
    vec3 light; // unshadowed, as the radiance of a white surface, in cd/m²
};

const LampRay NO_RAY = LampRay(vec3(0, 1, 0), 0.0, vec3(0));

// The share of a glowing surface's light that its samples carry. Close up their
// weights would have no bound, and there the cosine ray carries the rest.
float sampledShare(float dist, float area) {
    return saturate(2.0 * dist * dist / area);
}

// The ray to a point of some intensity, which grows no brighter inside `nearest`.
LampRay rayToPoint(vec3 to, vec3 intensity, float nearest, vec3 normal) {
    float dist = max(length(to), 1e-9), apart = max(dist, nearest);
    vec3 dir = to / dist;
    return LampRay(dir, max(dist * 0.9999 - LAMP_CLEARANCE, 0.0), intensity * (max(dot(normal, dir), 0.0) / (PI * apart * apart)));
}

// A sphere has radiance I/(πr²) all over the cone that it fills, and a point is
// the limit of that.
LampRay sphereRay(uint lamp, vec2 coordinate, vec3 position, vec3 normal) {
    vec3 to = fromPlace(producers[lamp].place) - position;
    float radius = producers[lamp].radius, dist = length(to), apart = max(dist, max(radius, LAMP_NEAREST));
    vec3 axis = dist > 0.0 ? to / dist : normal;
    float sine = radius / apart, cosine = sqrt(saturate(1.0 - sine * sine));
    float opening = sine * sine / (1.0 + cosine), drop = opening * coordinate.x;
    vec3 dir = coneDirection(axis, opening, coordinate);
    float reach = dist * (1.0 - drop - sqrt(max(sine * sine - drop * (2.0 - drop), 0.0)));
    float falloff = 2.0 * beam(lamp, -axis) * withinRange(lamp, dist * dist) / ((1.0 + cosine) * apart * apart);
    return LampRay(dir, max(reach - LAMP_CLEARANCE, 0.0), producers[lamp].intensity * (falloff * max(dot(normal, dir), 0.0) / PI));
}

// A segment shines as its outline does: a ribbon that faces the surface, and its
// share of the tube's round end. That is exact for a long cylinder at any distance.
LampRay segmentRay(int slot, vec2 coordinate, vec3 position, vec3 normal, bool before) {
    if (!bodyAlive(slot, before)) return NO_RAY;
    Segment s = segmentAt(slot, before);
    vec3 to = mix(s.a, s.b, coordinate.x) - position, across = cross(s.b - s.a, to);
    float dist = max(length(to), 1e-9), width = max(length(across), 1e-20);
    float outline = s.radius * (2.0 * width / dist + PI * s.radius * distance(s.a, s.b) / max(bodies[slot].tubeLength, 1e-9));
    to += across * (s.radius * (2.0 * coordinate.y - 1.0) / width);
    // The ribbon's rim is farther than the axis, and must not be dimmer for it.
    float gain = dot(to, to) * length(to) / (dist * dist * dist);
    return rayToPoint(to, segmentEmission(slot, coordinate.x) * (outline * min(gain, 3.0)), s.radius, normal);
}

// The area of the box around a body that a distant eye sees, on average.
float hullOutline(int body) {
    vec3 h = bodies[body].halfSize;
    return 2.0 * dot(h, h.yzx);
}

// The ray through a point of a body's hull takes the glow of the part that it
// meets. Two points of the hull lie on it, and both count towards its density.
LampRay bodyRay(int body, vec3 coordinate, vec3 position, vec3 normal, bool before) {
    vec3 origin = rayOrigin(position, normal), h = bodies[body].halfSize;
    vec3 o = toBody(body, origin, before), d = normalize(coordinate * h - o + 1e-12);
    vec3 dir = rotate(before ? bodies[body].rotationBefore : bodies[body].rotation, d);
    Chord chord = bodyChord(body, origin, dir, before);
    if (chord.enter > chord.leave) return NO_RAY;

    vec3 inv = inverseDirection(d), near = -o * inv - h * abs(inv), far = -o * inv + h * abs(inv);
    float enter = max(max(near.x, near.y), max(near.z, 0.0)), leave = min(far.x, min(far.y, far.z));
    vec3 crossings = (vec3(equal(near, vec3(enter))) * (enter * enter) + vec3(equal(far, vec3(leave))) * (leave * leave)) * abs(inv);
    float outline = hullOutline(body), density = max(dot(crossings, vec3(1)), 1e-12) / (4.0 * outline);
    float share = sampledShare(chord.enter, outline) * max(dot(normal, dir), 0.0) / (PI * density);
    return LampRay(dir, max(chord.enter * 0.999 - LAMP_CLEARANCE, 0.0), bodyEmission(body, chord.face) * share);
}

LampRay triangleRay(uint producer, vec2 coordinate, vec3 position, vec3 normal, bool before) {
    int instance = producers[producer].source;
    if (before) instance = instanceBefore(instance);
    vec3 scale = instances[instance].scale, a = emissiveCorner(producer, 0);
    vec3 ab = emissiveCorner(producer, 1) - a, ac = emissiveCorner(producer, 2) - a;
    vec3 face = rotate(instances[instance].rotation, cross(ab * scale, ac * scale)) * (0.5 * sign(scale.x * scale.y * scale.z));
    vec3 to = fromModel(instance, a + ab * coordinate.x + ac * coordinate.y) - position;
    float area = max(length(face), 1e-18), dist = max(length(to), 1e-9);
    float share = max(-dot(face, to), 0.0) / (area * dist) * sampledShare(dist, area);
    return rayToPoint(to, producers[producer].intensity * share, 1e-6, normal);
}

LampRay lampRay(uint producer, vec3 coordinate, vec3 position, vec3 normal, bool before) {
    uint domain = producers[producer].domain;
    if (domain == DOMAIN_TRIANGLE) return triangleRay(producer, coordinate.xy, position, normal, before);
    if (domain == DOMAIN_TUBE) return segmentRay(producers[producer].source, coordinate.xy, position, normal, before);
    if (domain == DOMAIN_BODY) return bodyRay(producers[producer].source, coordinate, position, normal, before);
    return sphereRay(producer, coordinate.xy, position, normal);
}

// A point of a producer. The weight is in expectation one over its density.
struct Pick {
    uint producer;
    vec3 coordinate;
    float weight;
};

// A share along a segment, drawn evenly in the angle that a position sees, and
// one over its density.
vec2 drawAlong(Segment s, vec3 position, float u) {
    float len = max(distance(s.a, s.b), 1e-9), foot = dot(position - s.a, s.b - s.a) / len;
    float height = max(length(cross(position - s.a, s.b - s.a)) / len, s.radius);
    // From afar the angles differ by less than their rounding.
    if (max(height, abs(foot - 0.5 * len)) > 2.0 * len) return vec2(u, 1.0);
    vec2 angles = atan(vec2(-foot, len - foot) / height);
    float along = height * tan(mix(angles.x, angles.y, u));
    return vec2(saturate((foot + along) / len), (angles.y - angles.x) * (height * height + along * along) / (height * len));
}

// An even point on the faces of a box, in units of its half size.
vec3 drawOnHull(vec3 h, vec2 u, float side) {
    vec3 areas = h.yzx * h.zxy, p = vec3(side < 0.5 ? -1.0 : 1.0, 2.0 * u - 1.0);
    float face = fract(2.0 * side) * dot(areas, vec3(1));
    return face < areas.x ? p : face < areas.x + areas.y ? p.zxy : p.yzx;
}

Pick drawPoint(uint producer, float weight, vec3 position, inout Rng rng) {
    vec2 u = random2(rng);
    uint domain = producers[producer].domain;
    int source = producers[producer].source;
    if (domain == DOMAIN_TRIANGLE && u.x + u.y > 1.0) u = 1.0 - u;
    if (domain == DOMAIN_BODY) return Pick(producer, drawOnHull(bodies[source].halfSize, u, random(rng)), weight);
    if (domain == DOMAIN_TUBE) {
        vec2 along = drawAlong(segmentAt(source, false), position, u.x);
        return Pick(producer, vec3(along.x, u.y, 0.0), weight * along.y);
    }
    return Pick(producer, vec3(producers[producer].radius > 0.0 ? u : vec2(0), 0.0), weight);
}

float triangleArea(int instance, uint triangle) {
    uvec3 corners = propTriangles[triangle].xyz;
    vec3 a = propVertices[corners.x].position, scale = instances[instance].scale;
    return paneArea(triangle, 0.5 * length(cross((propVertices[corners.y].position - a) * scale, (propVertices[corners.z].position - a) * scale)));
}

// What a cosine ray found. Its emission is only what the samples of producers leave to it.
Surface foundSurface(Ray ray, Hit hit) {
    Surface s = surfaceAt(ray, hit);
    if (s.emission == vec3(0)) return s;
    int instance = int(hit.object - OBJECT_PROPS);
    if (isBody(hit.object)) {
        s.emission *= 1.0 - sampledShare(hit.t, hullOutline(int(hit.object - OBJECT_BODIES)));
    } else if (instance < manifest.sampledProps) {
        s.emission *= 1.0 - sampledShare(hit.t, max(triangleArea(instance, hit.part), 1e-18));
    }
    return s;
}

#endif
