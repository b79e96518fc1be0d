// One invocation traces one pixel's ray against the bodies, and puts what it
// meets in the visibility buffer if that is nearer than the snow.
#version 460
#include "layout/view.glsl"
#include "trace/bodies.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

layout(binding = 0) buffer VisibilityBlock { uvec2 visibility[]; };

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!inPicture(pixel)) return;
    int address = pixel.y * view.size.x + pixel.x;
    uint snow = visibility[address].y;
    float end = snow == 0u ? 3e38 : NEAR_PLANE / uintBitsToFloat(snow);

    vec3 ray = rayThrough(view.lens, samplePoint(pixel));
    BodyHit hit = traceBodies(vec3(0), ray, NEAR_PLANE, end, false);
    if (hit.index < 0) return;
    if (view.curvature > 0.0) {
        // Over a flat Earth the ray bends upwards. Meet the body again along its chord.
        Chord c = bodyChord(hit.index, vec3(0), unproject(view.lens, samplePoint(pixel), hit.t) / hit.t);
        if (c.enter <= c.leave && c.enter > NEAR_PLANE) hit = BodyHit(c.enter, hit.index, c.face);
    }
    visibility[address] = uvec2(BODY_BIT | uint(hit.index) << FACE_BITS | hit.face, floatBitsToUint(NEAR_PLANE / hit.t));
}
