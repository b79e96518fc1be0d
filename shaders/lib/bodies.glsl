// The bodies, and after them the slots of the tubes' segments. Drawing, shadows,
// rays and replay share this. `before` asks for the previous frame's pose, but
// every point is in this frame's shader space.
#ifndef LIB_BODIES
#define LIB_BODIES
#include "lib/space.glsl"
#include "lib/parts.glsl"

layout(std430, binding = BODIES_BINDING) readonly buffer BodyBlock { Body bodies[]; };
layout(std430, binding = BODIES_BINDING + 1) readonly buffer BodyTreeBlock {
    BodySet bodySet;
    BodyNode bodyNodes[];
};

bool bodyHas(int index, uint flag) {
    return (bodies[index].flags & flag) != 0u;
}

bool isSegment(int index) {
    return bodyHas(index, BODY_SEGMENT);
}

// Shapes always are. A slot is while it holds the segment that its serial names.
bool bodyAlive(int index, bool before) {
    return bodyHas(index, before ? BODY_ALIVE_BEFORE : BODY_ALIVE);
}

vec3 bodyCentre(int index, bool before) {
    return fromPlace(bodies[index].centre) - (before ? bodies[index].shift : vec3(0));
}

// Body space is in metres, and turns with the body but not with its limbs.
vec3 toBody(int index, vec3 p, bool before) {
    return unrotate(before ? bodies[index].rotationBefore : bodies[index].rotation, p - bodyCentre(index, before));
}

vec3 fromBody(int index, vec3 local, bool before) {
    return bodyCentre(index, before) + rotate(before ? bodies[index].rotationBefore : bodies[index].rotation, local);
}

// A capsule of a tube.
struct Segment {
    vec3 a, b;
    float radius;
};

Segment segmentAt(int index, bool before) {
    vec3 centre = bodyCentre(index, before), reach = before ? bodies[index].reachBefore : bodies[index].reach;
    return Segment(centre - reach, centre + reach, bodies[index].radius);
}

// How far along a segment a point is, from 0 at a to 1 at b.
float segmentShare(Segment s, vec3 p) {
    vec3 axis = s.b - s.a;
    return saturate(dot(p - s.a, axis) / max(dot(axis, axis), 1e-20));
}

// A segment's true luminance at a share of its length, in cd/m².
vec3 segmentEmission(int index, float share) {
    return mix(bodies[index].albedo, bodies[index].endColor, share) * bodies[index].luminance;
}

// The radius that a segment is drawn with at a point: thin tubes are widened,
// or they would fall between the pixels.
float drawnRadius(Segment s, vec3 p) {
    return max(s.radius, 0.5 * LEAST_TUBE_WIDTH * pixelAngle() * dot(p, view.lens.forward));
}

// The part of a body that is nearest to a point, and the signed distance to it.
uint nearestFace(int index, vec3 p, bool before, out float dist) {
    int first = bodies[index].firstPart, count = bodies[index].parts, nearest = 0;
    dist = ENDLESS;
    for (int i = 0; i < count; i++) {
        float d = partField(first + i, p, before).w;
        if (d < dist) {
            dist = d;
            nearest = i;
        }
    }
    return uint(nearest);
}

// The signed distance to a body or a segment, in metres.
float bodyDistance(int index, vec3 p, bool before) {
    float dist;
    nearestFace(index, p, before, dist);
    if (!isSegment(index)) return dist;
    Segment s = segmentAt(index, before);
    return distance(p, mix(s.a, s.b, segmentShare(s, p))) - s.radius;
}

float bodyDistance(int index, vec3 p) {
    return bodyDistance(index, p, false);
}

// The stretch of a line that lies inside a part: none if enter > leave.
struct Chord {
    float enter, leave;
    uint face; // the part's number in its body
};

// The chord of the first part that a ray enters after its origin. Rays pass
// through segments.
Chord bodyChord(int index, vec3 origin, vec3 dir, bool before) {
    Chord chord = Chord(ENDLESS, -ENDLESS, 0u);
    int first = bodies[index].firstPart, count = bodies[index].parts;
    for (int i = 0; i < count; i++) {
        vec2 span = partSpan(first + i, origin, dir, before);
        if (span.x > 0.0 && span.x < chord.enter) chord = Chord(span.x, span.y, uint(i));
    }
    return chord;
}

Chord bodyChord(int index, vec3 origin, vec3 dir) {
    return bodyChord(index, origin, dir, false);
}

// The outward normal of a shape's part. Not for segments.
vec3 bodyNormal(int index, uint face, vec3 p, bool before) {
    return partField(bodies[index].firstPart + int(face), p, before).xyz;
}

// The luminance of a shape's part, in cd/m². Not for segments.
vec3 bodyEmission(int index, uint face) {
    return parts[bodies[index].firstPart + int(face)].albedo * bodies[index].luminance;
}

// A tube is frosted, so that by day it draws no dark line.
const float TUBE_ALBEDO = 0.5;

// What a point of a body looks like to the camera. A widened segment is dimmed
// by as much as its tube's outline has grown.
void bodyLook(int index, uint face, vec3 p, out vec3 normal, out vec3 albedo, out vec3 emission) {
    if (isSegment(index)) {
        Segment s = segmentAt(index, false);
        float share = segmentShare(s, p);
        vec2 radii = vec2(s.radius, drawnRadius(s, p)), outlines = radii * (2.0 * bodies[index].tubeLength + PI * radii);
        float cover = outlines.x / outlines.y;
        normal = normalize(p - mix(s.a, s.b, share) + vec3(0, 1e-9, 0));
        albedo = vec3(TUBE_ALBEDO);
        emission = segmentEmission(index, share) * cover;
        return;
    }
    normal = bodyNormal(index, face, p, false);
    albedo = parts[bodies[index].firstPart + int(face)].albedo;
    emission = albedo * bodies[index].luminance;
}

// Carries a point of a shape's part from one frame's pose to the other's.
vec3 carryOnFace(int index, uint face, vec3 p, bool toBefore) {
    int part = bodies[index].firstPart + int(face);
    mat3x4 from = partRows(part, !toBefore), to = partRows(part, toBefore);
    vec3 centre = fromPlace(bodies[index].centre), own = vec4(p - centre, 1.0) * from;
    return centre + (own - vec3(to[0].w, to[1].w, to[2].w)) * inverse(mat3(to));
}

vec3 segmentPointBefore(int index, vec3 p) {
    float along = 2.0 * segmentShare(segmentAt(index, false), p) - 1.0;
    return p - bodies[index].shift + (bodies[index].reachBefore - bodies[index].reach) * along;
}

// Where a point of a body's part, or of a segment, was on the previous frame.
vec3 facePointBefore(int index, uint face, vec3 p) {
    if (!bodyHas(index, BODY_MOVES)) return p;
    return isSegment(index) ? segmentPointBefore(index, p) : carryOnFace(index, face, p, true);
}

// The same for a point whose part is not known. It follows the body as a whole, since finding the limb is slow.
vec3 bodyPointBefore(int index, vec3 p) {
    if (!bodyHas(index, BODY_MOVES)) return p;
    if (isSegment(index)) return segmentPointBefore(index, p);
    return fromBody(index, toBody(index, p, false), true);
}

#endif
