// One invocation follows one ray to the bodies in three ways, for tests: through
// the tree, against each body in turn, and by sphere tracing one body's distance.
#version 460
#include "trace/bodies.glsl"

layout(local_size_x = 64) in;

struct Question {
    vec3 origin;
    int marched; // the body to sphere-trace, or -1
    vec3 dir;
    uint before;
};

struct Answer {
    vec3 normal;
    float t; // negative for a miss, as are the other two
    vec3 albedo;
    float listedT;
    vec3 pointBefore;
    float marchedT;
    vec3 gradient; // of the distance, by differences
    int index;
    float distance, distanceBefore; // at the hit, and at where that point was
};

layout(binding = 0) readonly buffer Questions { Question questions[]; };
layout(binding = 1) writeonly buffer Answers { Answer answers[]; };

layout(push_constant) uniform Push {
    uint count;
    int bodyCount;
};

const float END = 100.0, TOUCH = 2e-5, NUDGE = 2e-4;
const int STEPS = 200;

void main() {
    if (gl_GlobalInvocationID.x >= count) return;
    Question q = questions[gl_GlobalInvocationID.x];
    bool before = q.before != 0u;
    BodyHit hit = traceBodies(q.origin, q.dir, 0.0, END, false, before);
    Answer a = Answer(vec3(0), -1.0, vec3(0), -1.0, vec3(0), -1.0, vec3(0), hit.index, 0.0, 0.0);

    for (int i = 0; i < bodyCount; i++) {
        Chord c = bodyChord(i, q.origin, q.dir, before);
        if (c.enter <= c.leave && (a.listedT < 0.0 || c.enter < a.listedT)) a.listedT = c.enter;
    }
    float t = 0.0;
    for (int i = 0; q.marched >= 0 && i < STEPS && t < END && a.marchedT < 0.0; i++) {
        float d = bodyDistance(q.marched, q.origin + q.dir * t, before);
        if (d < TOUCH) a.marchedT = t;
        t += d;
    }
    if (hit.index >= 0) {
        vec3 p = q.origin + q.dir * hit.t, emission;
        bodyLook(hit.index, hit.face, p, a.normal, a.albedo, emission);
        a.t = hit.t;
        a.pointBefore = facePointBefore(hit.index, hit.face, p);
        a.distance = bodyDistance(hit.index, p, before);
        a.distanceBefore = bodyDistance(hit.index, a.pointBefore, true);
        for (int i = 0; i < 3; i++) {
            vec3 nudge = mat3(NUDGE)[i];
            a.gradient[i] = (bodyDistance(hit.index, p + nudge) - a.distance) / NUDGE;
        }
    }
    answers[gl_GlobalInvocationID.x] = a;
}
