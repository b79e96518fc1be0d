// One invocation brings a row of the manifest up to date: a producer's from its
// body or prop, or a flock's from its members.
#version 460
#define MANIFEST_ACCESS
#include "lib/bodies.glsl"
#include "lib/lamps.glsl"
#include "lib/props.glsl"

layout(local_size_x = 64) in;
layout(push_constant) uniform RowBlock { Rows rows; };

// Covers the rounding of a place.
const float SLACK = 2.0 * PLACE_UNIT;

void followBody(int row, int body) {
    producers[row].place = bodies[body].centre;
    producers[row].radius = length(bodies[body].halfSize) + SLACK;
    if (!isSegment(body)) return;
    float radius = bodies[body].radius, outline = PI * radius * (length(bodies[body].reach) + radius);
    producers[row].intensity = bodyAlive(body, false) ? segmentEmission(body, 0.5) * outline : vec3(0);
}

void followTriangle(int row, int instance) {
    vec3 scale = instances[instance].scale, corners[3];
    for (int i = 0; i < 3; i++) corners[i] = rotate(instances[instance].rotation, emissiveCorner(uint(row), i) * scale);
    vec3 centre = (corners[0] + corners[1] + corners[2]) / 3.0;
    producers[row].place = instances[instance].place + ivec3(round(centre / PLACE_UNIT));
    producers[row].axis = normalize(cross(corners[1] - corners[0], corners[2] - corners[0])) * sign(scale.x * scale.y * scale.z);
}

void gatherFlock(int row) {
    int first = producers[row].source, end = first + producers[row].detail;
    vec3 low = vec3(ENDLESS), high = vec3(-ENDLESS), intensity = vec3(0);
    for (int i = first; i < end; i++) {
        if (producers[i].intensity == vec3(0)) continue;
        vec3 centre = fromPlace(producers[i].place);
        low = min(low, centre - producers[i].radius);
        high = max(high, centre + producers[i].radius);
        intensity += producers[i].intensity;
    }
    if (intensity == vec3(0)) low = high = vec3(0);
    producers[row].place = view.eye + ivec3(0.5 * (low + high) / PLACE_UNIT);
    producers[row].radius = 0.5 * distance(low, high);
    producers[row].intensity = intensity;
}

void main() {
    if (gl_GlobalInvocationID.x >= uint(rows.count)) return;
    int row = rows.first + int(gl_GlobalInvocationID.x);
    if (row >= manifest.count) gatherFlock(row);
    else if (producers[row].domain == DOMAIN_TRIANGLE) followTriangle(row, producers[row].source);
    else followBody(row, producers[row].source);
}
