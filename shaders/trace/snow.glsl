// Rays against the snow tiles, down each tile's pyramid of ceilings.
//
// A ray starts on the level that is drawn at its origin, and moves to the next
// when it leaves that level's reach. Those surfaces differ from the morphed mesh
// and from each other, so wherever a ray joins one it is lifted onto it.
#ifndef TRACE_SNOW
#define TRACE_SNOW
#include "lib/snow.glsl"
#include "lib/space.glsl"
#include "trace/steps.glsl"

layout(binding = SNOW_BINDING + 4) readonly buffer CeilingBlock { uvec2 ceilingWords[]; }; // so that each is one fetch

const float NO_HIT = 3e38;

// Clearance that a lifted ray gets, in cells. It hides the facets, which the
// smooth shading normal does not show.
const float LIFT = 0.04;

// A ray on a wall between cells counts as this far beyond it, in cells, so each step gains ground.
const float NUDGE_AHEAD = 1.0 / 1024.0;

// Bounds the work of one ray; a straight crossing needs far fewer.
const int MAX_SNOW_TURNS = 2048;

// A ray on its way over one level.
struct March {
    int level;
    float size;       // of a cell
    ivec2 corner;     // of a tile; o and d count cells from it
    vec2 o, d, inv;   // the last is one over the direction, in metres
    float start, end; // of the stretch on this level
    float t, lift, hit;
    // For the squares of 4, 16 and 64 cells that it is in: where it comes out from
    // under their ceilings, and where it leaves them.
    vec3 under, leaves;
};

void joinNextLevel(inout March m, vec3 origin, vec3 dir) {
    COUNT(STEP_LEVEL);
    m.level++;
    m.size = cellSize(m.level);
    ivec2 eye = lod.levels[m.level].eye;
    float perMetre = 1.0 / m.size;
    vec2 o = origin.xz * perMetre + lod.levels[m.level].eyeRest + vec2(eye & TILE_CELLS - 1), tiles = floor(o / TILE_CELLS);
    m.corner = (eye & -TILE_CELLS) + ivec2(tiles) * TILE_CELLS;
    m.o = o - tiles * TILE_CELLS, m.d = dir.xz * perMetre, m.start = m.t, m.lift = 0.0;
}

// The square of 2^shift cells that a ray is in.
struct Square {
    ivec2 cell;
    int slot;
    vec2 f, df; // where the ray is in it, from 0 to 1, and how that changes
    float leave;
};

Square squareOf(March m, int shift) {
    vec2 at = m.o + m.d * m.t, ahead = step(0.0, m.inv);
    ivec2 cell = ivec2(floor(at + (ahead - 0.5) * (2.0 * NUDGE_AHEAD))), low = cell >> shift << shift;
    float side = float(1 << shift), perSide = intBitsToFloat(127 - shift << 23);
    vec2 within = at - vec2(low), walls = (ahead * side - within) * m.inv;
    return Square(cell + m.corner, slotOf(m.level, cell + m.corner), within * perSide, m.d * perSide, min(m.t + min(walls.x, walls.y) * m.size, m.end));
}

// Moves on, and out of each square whose ceiling the ray is then over for good.
void advance(inout March m, float t) {
    [[unroll]] for (int i = 0; i < 3; i++) t = t >= m.under[i] ? max(t, m.leaves[i]) : t;
    m.t = t;
}

// Returns where a ray at height y passes a square, or else where it comes under its
// ceiling. It then goes on in the smaller squares.
float stepOverSquare(inout March m, Square s, int shift, float y, float climb) {
    ivec2 node = (s.cell & TILE_CELLS - 1) >> shift;
    int first = (shift == 2 ? SUMMARY_CEILINGS4 : shift == 4 ? SUMMARY_CEILINGS16 : SUMMARY_CEILINGS64) / CEILING_WORDS;
    uvec2 words = ceilingWords[s.slot * (SUMMARY_WORDS / CEILING_WORDS) + first + (node.y << TILE_SHIFT - shift) + node.x];
    Ceiling ceiling = Ceiling(int(words.x), words.y);
    vec2 rise = unpackHalf2x16(ceiling.rise);
    float gap = y - fromHeight(ceiling.height) - dot(rise, s.f) - LIFT * m.size, rate = climb - dot(rise, s.df);
    float lastGap = gap + rate * (s.leave - m.t), crossing = m.t - gap / rate;
    float enter = gap > 0.0 ? crossing : m.t, under = lastGap > 0.0 ? min(crossing + NUDGE_AHEAD * m.size, s.leave) : s.leave;
    if (min(gap, lastGap) > 0.0) return s.leave;
    bvec3 own = equal(ivec3(shift), ivec3(2, 4, 6));
    m.under = mix(m.under, vec3(under), own), m.leaves = mix(m.leaves, vec3(s.leave), own);
    return min(enter, s.leave);
}

// The same for the two triangles of a cell, whose first corner is at an address.
// The gap under the ray is linear on each side of the diagonal.
float stepOverCell(inout March m, Square s, int address, float y, float climb) {
    COUNT(STEP_CELL);
    int first = tileHeights[address];
    ivec3 others = ivec3(tileHeights[address + 1], tileHeights[address + TILE_SIDE], tileHeights[address + TILE_SIDE + 1]);
    vec3 h = vec3(others - first) * HEIGHT_UNIT;
    float fold = h.z - h.x - h.y, across = s.df.x - s.df.y, last = s.leave - m.t;
    vec3 ts = vec3(0.0, across == 0.0 ? last : clamp((s.f.y - s.f.x) / across, 0.0, last), last);
    vec3 gaps = y - fromHeight(first) - dot(h.xy, s.f) + (climb - dot(h.xy, s.df)) * ts - fold * min(s.f.x + s.df.x * ts, s.f.y + s.df.y * ts);
    float rise = m.t == m.start ? max(LIFT * m.size - gaps.x, 0.0) : 0.0;
    m.lift += rise, gaps += rise;
    if (min(gaps.y, gaps.z) < 0.0) {
        vec4 span = gaps.y < 0.0 ? vec4(ts.xy, gaps.xy) : vec4(ts.yz, gaps.yz);
        m.hit = m.t + mix(span.x, span.y, saturate(span.z / max(span.z - span.w, 1e-20)));
    }
    return s.leave;
}

// Takes one step, unless that would be over a cell and `cells` is false.
void march(inout March m, float height, float climb, bool cells) {
    int shift = m.t < m.under.x ? 0 : m.t < m.under.y ? 2 : m.t < m.under.z ? 4 : TILE_SHIFT;
    if (m.t >= m.end || (shift == 0 && !cells)) return;
    COUNT(STEP_SNOW);
    Square s = squareOf(m, shift);
    float y = height + m.lift + climb * m.t;
    // Lavapipe runs both branches, and heights that it does not need would miss the cache.
    int address = vertexAddress(s.slot, s.cell) & shift - 1 >> 31;
    advance(m, shift > 0 || !cells ? stepOverSquare(m, s, shift, y, climb) : stepOverCell(m, s, address, y, climb));
}

// The stretch of a ray, before `end`, that is over the terrain and under its summit.
vec2 terrainSpan(vec3 origin, vec3 dir, vec2 inv, float end) {
    vec2 a = (lod.low - origin.xz) * inv, b = (lod.high - origin.xz) * inv;
    end = min(end, min(max(a.x, b.x), max(a.y, b.y)));
    if (dir.y > 0.0) end = min(end, (lod.summit - origin.y) / dir.y);
    return vec2(max(0.0, max(min(a.x, b.x), min(a.y, b.y))), end);
}

int levelAt(vec2 xz) {
    return lod.steps[stepAt(lodDistance(xz))].level;
}

// The distance along a unit direction to the snow, or NO_HIT. After a hit, origin
// includes the lift onto the level that was hit. The ray stays on each level for at
// most `dwell` cells: a small dwell meets far ground coarsely, and quickly.
float traceSnow(inout vec3 origin, vec3 dir, float end, float dwell) {
    March m;
    m.inv = inverseDirection(vec3(dir.xz, 1.0)).xy;
    vec2 span = terrainSpan(origin, dir, m.inv, end);
    vec3 from = origin + dir * span.x;
    end = span.y - span.x;

    // Where it passes closest to the LOD camera, and the square of how close.
    float perSquared = 1.0 / max(dot(dir.xz, dir.xz), 1e-12), closest = -dot(from.xz - lod.centre, dir.xz) * perSquared;
    vec2 miss = from.xz - lod.centre + dir.xz * closest;
    float missed = dot(miss, miss);
    int top = lod.steps[lod.topStep].level;

    m.level = levelAt(from.xz) - 1;
    m.t = m.end = m.lift = 0.0, m.hit = NO_HIT, m.under = m.leaves = vec3(0);
    for (int i = 0; i < MAX_SNOW_TURNS && m.t < end && m.hit == NO_HIT; i++) {
        if (m.t >= m.end) {
            joinNextLevel(m, from, dir);
            float reach = lod.levels[m.level].reach, inside = reach * reach - missed;
            float leave = inside > 0.0 ? min(closest + sqrt(inside * perSquared), dwell * m.size - span.x) : 0.0;
            m.end = m.level < top ? min(leave, end) : end;
        }
        // Most steps are over squares, so those get two turns.
        march(m, from.y, dir.y, false);
        march(m, from.y, dir.y, true);
    }
    if (m.hit == NO_HIT) return NO_HIT;
    origin.y += m.lift;
    return span.x + m.hit;
}

#endif
