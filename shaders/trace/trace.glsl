// Rays against everything. Shadows, bounces and the reference all come here.
#ifndef TRACE_TRACE
#define TRACE_TRACE
#include "lib/surface.glsl"
#include "trace/bodies.glsl"
#include "trace/props.glsl"
#include "trace/snow.glsl"

// Farther than any terrain reaches, in metres.
const float RAY_END = 1e6;

// How many cells a ray stays on each level of snow. Sharp shadows need all the
// detail there is; light from the whole sky needs little of it far away.
const float SHARP = 1e6;
const float DIFFUSE = 48.0;

// Where rays leave a surface. The offset outgrows the rounding of its position.
vec3 rayOrigin(vec3 position, vec3 normal) {
    return position + normal * (5e-4 + 2e-5 * length(position));
}

// Whether anything lies within a distance along a unit direction, or with
// `before`, whether anything did on the previous frame.
bool occluded(vec3 origin, vec3 dir, float dist, float dwell, bool before) {
    if (traceBodies(origin, dir, 0.0, dist, true, before).index >= 0) return true;
    if (traceProps(origin, dir, dist, true, before).instance >= 0) return true;
    return traceSnow(origin, dir, dist, dwell) != NO_HIT;
}

bool occluded(vec3 origin, vec3 dir, float dist, float dwell) {
    return occluded(origin, dir, dist, dwell, false);
}

// The nearest surface along a unit direction; its object is OBJECT_SKY for a miss.
Surface traceSurface(vec3 origin, vec3 dir, float dwell) {
    BodyHit body = traceBodies(origin, dir, 0.0, RAY_END, false);
    PropHit prop = traceProps(origin, dir, body.t, false, false);
    vec3 lifted = origin;
    float t = traceSnow(lifted, dir, prop.t, dwell);
    if (t != NO_HIT) return snowSurface(lifted + dir * t);
    if (prop.instance >= 0) return propSurface(prop.instance, prop.triangle, origin + dir * prop.t, dir);
    if (body.index >= 0) return bodySurface(body.index, body.face, origin + dir * body.t);
    return noSurface();
}

#endif
