// One invocation asks the sky everything about one direction, for tests.
#version 460
#include "sky/cloud.glsl"
#include "sky/heavens.glsl"

layout(local_size_x = 64) in;

struct Answer {
    vec4 sky;
    vec4 disc;     // and all else beyond the air
    vec4 sunlight; // at the question's distance above the camera
    vec4 black;    // a black surface at that distance
    vec4 white;    // one of `surface` cd/m²
    vec4 lost;     // in the cloud, at that distance
};

// A direction and a distance in metres.
layout(binding = 0) readonly buffer Questions { vec4 questions[]; };
layout(binding = 1) writeonly buffer Answers { Answer answers[]; };

layout(push_constant) uniform Push {
    uint count;
    float surface;
    float width; // of a pixel, in radians
};

void main() {
    uint i = gl_GlobalInvocationID.x;
    if (i >= count) return;
    vec3 dir = questions[i].xyz;
    float metres = questions[i].w;
    answers[i] = Answer(vec4(skyRadiance(dir), 0.0), vec4(heavens(dir, dir, width), 0.0), vec4(sunIlluminance(metres), 0.0),
                        vec4(aerial(vec3(0.0), dir, metres), 0.0), vec4(aerial(vec3(surface), dir, metres), 0.0),
                        vec4(lostInCloud(dir * metres, dir)));
}
