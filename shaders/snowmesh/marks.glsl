// What edits and prints make of the snow in one column. It repeats
// snowmesh/edit/shape.go, which says what the numbers mean, and a test holds the
// two together.
#ifndef SNOWMESH_MARKS
#define SNOWMESH_MARKS
#include "layout/build.glsl"
#include "layout/snow.glsl"

const float FILLING = 0.5, BLUR_CELLS = 0.75, SQUEEZE = 0.8, RIM_SHARE = 0.2, STIRRED = 0.06, RAGGED = 0.5;
const float BOOT_DEPTH = 0.075, RUNNER_DEPTH = 0.045, TROUGH_DEPTH = 0.014, DEEPEST_PRINT = 0.16;

float edge(float v, float soft) {
    return smoothstep(-1.0, 1.0, v / soft);
}

float band(float v, float halfWidth, float soft) {
    return edge(v + halfWidth, soft) - edge(v - halfWidth, soft);
}

float unitClamp(float v) {
    return clamp(v, 0.0, 1.0);
}

float markLattice(ivec2 at) {
    uint h = uint(at.x) * 0x9e3779b1u + uint(at.y) * 0x85ebca77u;
    h = (h ^ h >> 15) * 0x2c1b3c6du;
    h = (h ^ h >> 12) * 0x297a2d39u;
    return float(h >> 8) / float(1 << 23) - 1.0;
}

float shown(int level, int shift) {
    return unitClamp(0.5 * float(shift - level - 2));
}

float clods(ivec2 finest, int level, int shift) {
    ivec2 turned = ivec2(4 * finest.x + 3 * finest.y, 4 * finest.y - 3 * finest.x), at = turned >> shift;
    vec2 s = smoothstep(0.0, float(1 << shift), vec2(turned - (at << shift)));
    return shown(level, shift) *
           mix(mix(markLattice(at), markLattice(at + ivec2(1, 0)), s.x),
               mix(markLattice(at + ivec2(0, 1)), markLattice(at + 1), s.x), s.y);
}

// The snow at a vertex, as one mark after another acts on it.
struct Marked {
    int level;
    float amount, blur; // on open ground; half the width of the level's sharpest edge
    float lumps, crumb, rubble;
    float fresh, depth, firmness;
    float dent, rim, trodden;
};

Marked unmarked(ivec2 finest, int level, float amount, float fresh) {
    vec3 noise = vec3(clods(finest, level, 4), clods(finest, level, 5), clods(finest, level, 6));
    vec3 billows = abs(noise) - 0.37 * vec3(shown(level, 4), shown(level, 5), shown(level, 6));
    float lumps = 0.45 * clods(finest, level, 7) + 0.35 * noise.z + 0.2 * noise.y;
    return Marked(level, amount, BLUR_CELLS * FINEST_CELL * float(1 << level), lumps, 0.5 * (noise.x + noise.y),
                  dot(billows, vec3(0.3, 0.55, 0.7)), fresh, fresh, 0.0, 0.0, 0.0, 0.0);
}

// The change in the snow's depth, and how packed its surface is.
vec2 outcome(Marked c) {
    float change = max(0.0, c.depth - c.dent + c.rim * (1.0 - c.trodden)) - c.fresh;
    return vec2(min(change, MOST_HEAPED), max(max(c.firmness, c.trodden), STIRRED * unitClamp(abs(change) / 0.004)));
}

// From a mark's own point to a vertex, in metres.
vec2 fromMark(Mark m, ivec2 finest) {
    return vec2(finest * int(round(FINEST_CELL / MARK_UNIT)) - m.from) * MARK_UNIT;
}

// To a stroke's middle line, or to a print's middle.
float markDistance(Mark m, vec2 offset) {
    vec2 line = m.kind <= MARK_PLOUGH ? m.along : vec2(0);
    return length(offset - line * unitClamp(dot(offset, line) / max(dot(line, line), MARK_UNIT * MARK_UNIT)));
}

float nearness(float share) {
    return (1.0 - share) * (1.0 - share) + 1e-9;
}

float streaks(float dist, int level) {
    float u = 11.0 * dist;
    int i = int(u);
    return shown(level, 4) * unitClamp(u - 1.0) * mix(markLattice(ivec2(i, 1)), markLattice(ivec2(i + 1, 1)), smoothstep(0.0, 1.0, fract(u)));
}

float crisp(float height, float filled) {
    return unitClamp((height - filled) / max(0.5 * height, 1e-4));
}

void stroke(inout Marked c, Mark m, float dist, vec2 banks) {
    float wall = m.kind == MARK_FILL ? min(0.9 * m.size, 0.05 + m.depth) : min(0.5 * m.size, 0.03 + 0.3 * m.depth);
    float heap = m.kind == MARK_PRESS ? min(0.4 * m.size, 0.03 + 0.25 * m.depth) : min(0.6 * m.size, 0.72 * sqrt(m.size * m.depth));
    float fallen = max(c.amount - m.laid, 0.0), there = max(c.depth - fallen, 0.0), filled = FILLING * fallen;
    float d = dist + RAGGED * wall * (0.6 * c.lumps + 0.4 * c.crumb) * unitClamp(dist / m.size);
    float inside = band(d, m.size, max(wall, c.blur));
    float beside = band(d - m.size - 2.0 * heap, heap, max(heap, c.blur));

    float height = min(m.depth, there), firm = 1.0, heaped = 0.0, blade = 0.0, sense = -1.0;
    if (m.kind == MARK_CARVE) {
        firm = 0.6;
    } else if (m.kind == MARK_FILL) {
        height = m.depth, firm = 0.0;
        sense = 1.0 + (1.0 - inside) * (0.3 * c.lumps + 0.3 * c.rubble);
    } else if (m.kind == MARK_PRESS) {
        height = min(m.depth, SQUEEZE * there), heaped = RIM_SHARE * height;
    } else {
        float untouched = max(c.fresh - fallen, 0.0);
        blade = min(m.depth, untouched);
        float bottom = untouched - blade;
        height = max(there - bottom - min(0.1 * bottom, 0.005) * streaks(dist, c.level), 0.0);
        heaped = banks.x * blade * (1.0 - c.firmness) + banks.y;
    }
    float left = max(height - filled, 0.0);
    heaped = max(heaped - filled, 0.0) * (beside * (1.0 + 0.28 * c.lumps) + unitClamp(3.0 * beside) * 0.24 * c.rubble);
    c.depth = max(c.depth + sense * left * inside + heaped, 0.0);

    float swept = inside * crisp(max(height, blade), filled), buried = unitClamp(heaped / 0.05);
    float kept = (1.0 - swept) * (1.0 - buried);
    c.firmness = mix(c.firmness, firm, swept) * (1.0 - buried);
    c.dent *= kept, c.rim *= kept, c.trodden *= kept;
}

struct Impression {
    float depth, bottom, rim, inside;
};

float taper(vec2 p, float from, float to, float radiusFrom, float radiusTo) {
    float t = unitClamp((p.x - from) / (to - from));
    return length(vec2(p.x - mix(from, to, t), p.y)) - mix(radiusFrom, radiusTo, t);
}

Impression boot(vec2 p, float blur, float crumb) {
    p.y += 0.8 * max(p.x, 0.0) * max(p.x, 0.0) - 0.012 * band(p.x + 0.03, 0.04, 0.04);
    float sole = min(taper(p, -0.125, -0.01, 0.061, 0.054), taper(p, 0.05, 0.115, 0.078, 0.068)) + 0.004 * crumb;
    float soft = blur + 0.004;
    float inside = max(band(sole + 0.06, 0.06, soft), edge(-sole, soft) * unitClamp(2.0 - soft / 0.03));
    float instep = band(p.x + 0.04, 0.021, blur);
    float scuff = band(taper(p, -0.36, -0.16, 0.015, 0.045) + 0.045, 0.045, blur + 0.01) * unitClamp((p.x + 0.42) / 0.3);
    return Impression(BOOT_DEPTH, max(inside * (1.0 - 0.45 * instep), 0.3 * scuff),
                      band(sole - 0.04, 0.02, blur + 0.015) * unitClamp(0.6 + 4.0 * p.x), inside);
}

Impression runners(vec2 p, float blur) {
    const float gauge = 0.253, halfLength = 0.29;
    float d = taper(vec2(p.x, abs(p.y) - gauge), -halfLength, halfLength, 0.0, 0.0), soft = blur + 0.012;
    float inside = band(d, 0.036, soft);
    return Impression(RUNNER_DEPTH, inside, band(d - 0.075, 0.02, soft) * unitClamp((halfLength + 0.03 - abs(p.x)) / 0.03), inside);
}

Impression trough(vec2 p, float blur, float crumb) {
    const float halfWidth = 0.0625;
    float d = taper(p, -halfWidth, halfWidth, 0.0, 0.0) + 0.003 * crumb, soft = blur + 0.008;
    float inside = band(d, halfWidth, soft);
    return Impression(TROUGH_DEPTH, inside, band(d - halfWidth - 0.02, 0.012, soft), inside);
}

void print(inout Marked c, Mark m, vec2 offset) {
    vec2 p = vec2(dot(offset, m.along), offset.y * m.along.x - offset.x * m.along.y) / m.size;
    float blur = c.blur / m.size;
    if (m.kind == MARK_LEFT_BOOT) p.y = -p.y;
    Impression shape = m.kind <= MARK_RIGHT_BOOT ? boot(p, blur, c.crumb) : m.kind == MARK_RUNNERS ? runners(p, blur) : trough(p, blur, c.crumb);
    float fallen = max(c.amount - m.laid, 0.0), there = max(c.depth - fallen, 0.0);
    float height = min(min(shape.depth * m.size, DEEPEST_PRINT) * (1.0 - 0.6 * c.firmness) * (1.0 + 0.25 * c.lumps), SQUEEZE * there);
    float left = max(height - FILLING * fallen, 0.0);
    c.dent = max(c.dent, left * shape.bottom);
    c.rim = max(c.rim, RIM_SHARE * left * shape.rim * (1.0 + 1.2 * c.crumb + 0.7 * c.rubble));
    c.trodden = max(c.trodden, shape.inside * crisp(height, FILLING * fallen));
}

#endif
