// Rays against the snow tiles, down each tile's max-height pyramid.
//
// A ray starts on the level that is drawn at its origin, and moves to the next
// when it leaves that level's reach. Those surfaces differ from the morphed mesh
// and from each other, so wherever a ray joins one it is lifted onto it.
#ifndef TRACE_SNOW
#define TRACE_SNOW
#include "lib/snow.glsl"
#include "lib/space.glsl"
#include "trace/steps.glsl"

const float NO_HIT = 3e38;

// Clearance that a lifted ray gets, in cells. It hides the facets, which the
// smooth shading normal does not show.
const float LIFT = 0.04;

// Bounds the work of one ray on one level; a straight crossing needs far fewer.
const int MAX_LEVEL_VISITS = 1024;

// The height of a cell's two triangles; the corners run along X, then Z.
float cellHeight(vec4 h, vec2 f) {
    return f.x > f.y ? h.x + (h.y - h.x) * f.x + (h.w - h.y) * f.y
                     : h.x + (h.z - h.x) * f.y + (h.w - h.z) * f.x;
}

vec4 cellCorners(int slot, ivec2 cell) {
    int a = vertexAddress(slot, cell);
    ivec4 h = ivec4(tileHeights[a], tileHeights[a + 1], tileHeights[a + TILE_SIDE], tileHeights[a + TILE_SIDE + 1]);
    return vec4(h - lod.eyeHeight) * HEIGHT_UNIT - lod.eyeHeightRest;
}

// The top of the node of 4, 16 or 64 cells a side that holds a cell.
float nodeTop(int slot, ivec2 cell, int shift) {
    ivec2 node = (cell & (TILE_CELLS - 1)) >> shift;
    int first = shift == 2 ? SUMMARY_MAX4 : shift == 4 ? SUMMARY_MAX16 : SUMMARY_MAX64;
    return fromHeight(tileSummaries[slot * SUMMARY_WORDS + first + (node.y << (TILE_SHIFT - shift)) + node.x]);
}

// Follows a ray over one level from start to end, and says how far it had to
// lift it. The search begins at nodes 2^shift cells wide.
float traceLevel(int level, vec3 origin, vec3 dir, float start, float end, int shift, out float lift) {
    COUNT(STEP_LEVEL);
    lift = 0.0;
    float size = cellSize(level);
    ivec2 eye = lod.levels[level].eye;
    vec2 o = origin.xz / size + lod.levels[level].eyeRest, d = dir.xz / size;
    vec2 inv = inverseDirection(vec3(d, 1.0)).xy;
    ivec2 ahead = ivec2(greaterThan(inv, vec2(0)));
    ivec2 cell = ivec2(floor(o + d * start)) + eye;
    float t = start, hit = NO_HIT;

    for (int visit = 0; visit < MAX_LEVEL_VISITS; visit++) {
        COUNT(STEP_SNOW);
        ivec2 low = cell >> shift << shift, high = low + (1 << shift) - 1;
        vec2 walls = (vec2(low - eye + (ahead << shift)) - o) * inv;
        float leave = clamp(min(walls.x, walls.y), t, end);
        int slot = slotOf(level, cell);

        if (shift > 0) {
            if (origin.y + min(dir.y * t, dir.y * leave) <= nodeTop(slot, cell, shift) + LIFT * size) {
                shift -= 2;
                continue;
            }
        } else {
            // The gap under the ray is linear on each side of the diagonal.
            COUNT(STEP_CELL);
            vec4 h = cellCorners(slot, cell);
            vec2 f = o - vec2(cell - eye);
            float across = d.x - d.y;
            float middle = across == 0.0 ? leave : clamp((f.y - f.x) / across, t, leave);
            vec3 ts = vec3(t, middle, leave);
            vec3 gaps = origin.y + dir.y * ts -
                        vec3(cellHeight(h, f + d * t), cellHeight(h, f + d * middle), cellHeight(h, f + d * leave));
            if (t == start) {
                float rise = max(LIFT * size - gaps.x, 0.0);
                origin.y += rise, lift += rise, gaps += rise;
            }
            if (min(gaps.y, gaps.z) < 0.0) {
                vec4 span = gaps.y < 0.0 ? vec4(ts.xy, gaps.xy) : vec4(ts.yz, gaps.yz);
                hit = mix(span.x, span.y, saturate(span.z / max(span.z - span.w, 1e-20)));
                break;
            }
        }

        if (leave >= end) break;
        t = leave;
        ivec2 next = clamp(ivec2(floor(o + d * t)) + eye, low, high);
        ivec2 beyond = low - 1 + ahead * ((1 << shift) + 1);
        next = walls.x <= walls.y ? ivec2(beyond.x, next.y) : ivec2(next.x, beyond.y);
        ivec2 crossed = (next ^ cell) >> (shift + 2);
        if (shift < TILE_SHIFT && (crossed.x | crossed.y) != 0) shift += 2;
        cell = next;
    }
    return hit;
}

// Where a ray leaves the disc around the LOD camera; negative if it never is in it.
float leaveDisc(vec2 o, vec2 d, float radius) {
    float dd = dot(d, d);
    if (dd < 1e-12) return dot(o, o) < radius * radius ? NO_HIT : -1.0;
    float closest = -dot(o, d) / dd;
    vec2 miss = o + d * closest;
    float inside = radius * radius - dot(miss, miss);
    return inside < 0.0 ? -1.0 : closest + sqrt(inside / dd);
}

// The stretch of a ray, before `end`, that is over the terrain and under its summit.
vec2 terrainSpan(vec3 origin, vec3 dir, float end) {
    vec2 inv = inverseDirection(vec3(dir.xz, 1.0)).xy;
    vec2 a = (lod.low - origin.xz) * inv, b = (lod.high - origin.xz) * inv;
    end = min(end, min(max(a.x, b.x), max(a.y, b.y)));
    if (dir.y > 0.0) end = min(end, (lod.summit - origin.y) / dir.y);
    return vec2(max(0.0, max(min(a.x, b.x), min(a.y, b.y))), end);
}

int levelAt(vec2 xz) {
    return lod.steps[stepAt(lodDistance(xz))].level;
}

// Where a ray moves on from a level. It stays on each for at most `dwell` cells:
// a small dwell meets far ground coarsely, and quickly.
float leaveLevel(int level, vec3 origin, vec3 dir, float dwell) {
    if (level >= lod.steps[lod.topStep].level) return NO_HIT;
    return min(leaveDisc(origin.xz - lod.centre, dir.xz, lod.levels[level].reach), dwell * cellSize(level));
}

// The distance along a unit direction to the snow, or NO_HIT. After a hit, origin
// includes the lift onto the level that was hit.
float traceSnow(inout vec3 origin, vec3 dir, float end, float dwell) {
    vec2 span = terrainSpan(origin, dir, end);
    float t = span.x, hit = NO_HIT, lift = 0.0;
    for (int level = levelAt(origin.xz + dir.xz * t); t < span.y && hit == NO_HIT; level++) {
        float leave = min(span.y, leaveLevel(level, origin, dir, dwell));
        if (leave <= t) continue;
        hit = traceLevel(level, origin, dir, t, leave, t == span.x ? 0 : TILE_SHIFT, lift);
        t = leave;
    }
    if (hit != NO_HIT) origin.y += lift;
    return hit;
}

#endif
