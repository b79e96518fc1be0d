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

struct Ray {
    vec3 origin;
    vec3 dir; // a unit vector
    float end;
    float exact; // beyond this distance any hit will do, not only the nearest
    bool before; // bodies and props are as they were on the previous frame
};

Ray sightRay(vec3 origin, vec3 dir) { return Ray(origin, dir, RAY_END, RAY_END, false); }
Ray shadowRay(vec3 origin, vec3 dir, float dist) { return Ray(origin, dir, dist, 0.0, false); }
bool isShadow(Ray ray) { return ray.exact == 0.0; }

struct Hit {
    float t;
    uint object; // OBJECT_SKY for a miss, whose t is the ray's end
    uint part;   // a body's face or a prop's triangle
};

// How much of a ray is still worth tracing.
float leftOf(Ray ray, Hit hit) {
    return hit.object != OBJECT_SKY ? min(hit.t, ray.exact) : hit.t;
}

Hit meetBodies(Ray ray) {
    BodyHit body = traceBodies(ray.origin, ray.dir, 0.0, ray.end, isShadow(ray), ray.before);
    return Hit(body.t, body.index < 0 ? OBJECT_SKY : OBJECT_BODIES + uint(body.index), body.face);
}

// What a ray meets. If that is the snow, the ray comes back lifted onto it.
Hit trace(inout Ray ray, float dwell) {
    Hit hit = meetBodies(ray);
    vec3 lifted = ray.origin;
    float t = traceSnow(lifted, ray.dir, leftOf(ray, hit), dwell);
    if (t != NO_HIT) hit = Hit(t, OBJECT_SNOW, 0u);
    PropHit prop = traceProps(ray.origin, ray.dir, leftOf(ray, hit), ray.exact, ray.before);
    if (prop.instance >= 0) return Hit(prop.t, OBJECT_PROPS + uint(prop.instance), prop.triangle);
    ray.origin = lifted;
    return hit;
}

// Whether a shadow ray meets anything, or with `movers` a body or a prop that
// moves. Props come before the snow, which blocks few. The slowest rays are those
// that meet nothing, and no order of a node's children would shorten them.
bool isBlocked(Ray ray, float dwell, bool movers) {
    if (traceBodies(ray.origin, ray.dir, 0.0, ray.end, true, ray.before, movers).index >= 0) return true;
    if (traceProps(movers ? ROOT_MOVING : ROOT_ALL, ray.origin, ray.dir, ray.end, 0.0, ray.before, false).instance >= 0) return true;
    return !movers && traceSnow(ray.origin, ray.dir, ray.end, dwell) != NO_HIT;
}

bool isBlocked(Ray ray, float dwell) { return isBlocked(ray, dwell, false); }

// Whether a shadow ray meets a body that moves.
bool blockedByBodies(Ray ray) {
    return traceBodies(ray.origin, ray.dir, 0.0, ray.end, true, ray.before, true).index >= 0;
}

// Whether anything lies within a distance along a unit direction.
bool occluded(vec3 origin, vec3 dir, float dist, float dwell) {
    return isBlocked(shadowRay(origin, dir, dist), dwell);
}

Surface surfaceAt(Ray ray, Hit hit) {
    vec3 p = ray.origin + ray.dir * hit.t;
    if (hit.object == OBJECT_SNOW) return snowSurface(p);
    if (isProp(hit.object)) return propSurface(int(hit.object - OBJECT_PROPS), hit.part, p, ray.dir);
    if (isBody(hit.object)) return bodySurface(int(hit.object - OBJECT_BODIES), hit.part, p);
    return noSurface();
}

#endif
