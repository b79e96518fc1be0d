// How props shape the snow. This file and snowmesh/field/drifts.go are the same
// function, line for line.
#ifndef SNOWMESH_DRIFTS
#define SNOWMESH_DRIFTS
#include "layout/build.glsl"
#include "layout/snow.glsl"
#include "lib/relief.glsl"

const float DRIFT_MAX = 1.3, SCOUR_MAX = 0.27, DRIFT_SUPPLY = 0.3, SMOOTHING = 16.0;
const float WALL_WANDER = 0.07, FENCE_WANDER = 0.35, FENCE_BANK = 1.7, FENCE_SHEAR = 1.6;

// What the shape of any drift depends on.
struct Weather {
    vec2 wind; // the way that it blows
    float drifting;
    float blur;   // widens every shape to what the level's cells can hold, in metres
    float wander; // noise that bends the shapes at a point
};

Weather weatherAt(BuildParams params, int level, ivec2 finest) {
    const uint windLength = 256u;
    return Weather(vec2(params.wind) / float(windLength), params.drifting, 2.0 * FINEST_CELL * float((1 << level) - 1),
                   reliefNoise(reliefScaled(uvec2(finest) * windLength, 37u, 41u, 13u), 7u).x);
}

// What obstacles do to the snow at a point.
struct Shaping {
    float open;  // from 0 under a roof to 1
    float shade; // boughs let exp(-shade) of the snow through
    float lift;  // metres that are piled up or scoured away, given snow enough
};

float hypot(float a, float b) {
    return sqrt(a * a + b * b);
}

// Falls from 1 at 0 to 0 at ±1, with no step in its curvature.
float bump(float x) {
    float t = max(1.0 - x * x, 0.0);
    return t * t * t;
}

// A bump of a half width, which keeps its volume as it is blurred.
float ridge(float x, float width, float blur) {
    float narrowing = inversesqrt(width * width + blur * blur);
    return bump(x * narrowing) * width * narrowing;
}

// A funnel around a trunk, inside a rim of what slides off the boughs.
Shaping well(Drift d, vec2 p, Weather w) {
    float r = length(p) * (1.0 + 0.1 * w.wander);
    return Shaping(1.0, 0.9 * ridge(r, d.size, 0.8 * w.blur) + 0.9 * ridge(r, 0.45 * d.size, w.blur),
                   0.04 * d.size * ridge(r - 0.85 * d.size, 0.5 * d.size, 0.8 * w.blur));
}

// A bank under the rails, a trough before them and a long drift behind. The shares
// of the panels of a run add up to 1, so no joint shows.
float fenceDrift(Drift d, vec2 p, vec2 wind, Weather w) {
    float v = (wind.y < 0.0 ? -1.0 : 1.0) * (p.y + FENCE_WANDER * w.wander);
    float u = p.x - FENCE_SHEAR * w.drifting * wind.x * abs(wind.y) * v, blend = 1.2 + 0.2 * abs(v) + w.blur;
    float share = smoothstep(-blend, blend, u + d.plot.halfSize.x) - smoothstep(-blend, blend, u - d.plot.halfSize.x);
    float width = d.size * (v > d.size ? 1.5 + 2.0 * w.drifting : 1.1);
    float blown = 1.1 * bump((v - d.size) / hypot(width, w.blur)) - 0.4 * ridge(v + 0.7 * d.size, 0.7 * d.size, w.blur);
    float bank = 0.17 * ridge(v, FENCE_BANK, w.blur);
    return share * d.size * (bank + w.drifting * abs(wind.y) * blown) * (1.0 + 0.2 * w.wander);
}

// What lies around a solid: a bank outside its drip line, and to windward a moat
// with a rim before it.
Shaping surround(Drift d, vec2 p, vec2 wind, Weather w) {
    bool roofed = d.form == FORM_BUILDING;
    float corner = roofed ? 0.0 : min(d.plot.halfSize.x, d.plot.halfSize.y), bank = roofed ? 0.11 : 0.05;
    vec2 beyond = abs(p) - d.plot.halfSize + corner;
    float away = length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - corner;
    float open = roofed ? smoothstep(-w.blur, d.eaves + 0.4 + 0.5 * w.blur, away) : 1.0;
    away += WALL_WANDER * d.size * w.wander - d.eaves;

    vec2 side = p / (d.plot.halfSize + d.eaves + 0.01);
    float scoured = w.drifting * (1.0 - smoothstep(-0.6, 0.4, dot(side, wind) * inversesqrt(dot(side, side) + 0.05)));
    float moat = 0.25 * ridge(away - 0.8 * d.size, 0.6 * d.size, w.blur) - 0.4 * ridge(away - 0.12 * d.size, 0.3 + 0.3 * d.size, w.blur);
    bank *= ridge(away - 0.15 * d.size, 0.3 + 0.4 * d.size, w.blur) * (1.0 + 0.3 * w.wander) * (1.0 - scoured);
    return Shaping(open, 0.0, d.size * (bank + scoured * moat));
}

// The drift in a solid's lee, which tapers to a point under a winding crest.
float tail(Drift d, vec2 p, vec2 wind, Weather w) {
    float along = length(d.plot.halfSize * wind) + d.eaves, wide = length(d.plot.halfSize * wind.yx) + d.eaves + 0.1;
    float end = along + d.size * (3.2 + 3.0 * w.drifting), down = dot(p, wind);
    if (down <= 0.0 || down >= end) return 0.0;
    float t = down / end;
    float aside = p.y * wind.x - p.x * wind.y + 0.2 * wide * t * w.wander;
    float width = wide * (1.2 - 0.8 * t), blurred = hypot(width, w.blur);
    float x = min(hypot(aside, 0.06 * wide + 0.5 * w.blur) / blurred, 1.0);
    float rise = smoothstep(0.0, along + d.size, down) * (1.0 - smoothstep(along, end, down));
    return 0.9 * d.size * w.drifting * rise * (1.0 - x) * (1.0 - x) * (1.0 + x) * width / blurred;
}

vec2 turned(Plot plot, vec2 v) {
    return vec2(dot(v, plot.axis), v.y * plot.axis.x - v.x * plot.axis.y);
}

// A world vertex, in finest cells, in a plot's axes. It starts from whole cells
// between the two, so the bits do not depend on the tile.
vec2 inPlot(Plot plot, ivec2 finest) {
    return turned(plot, vec2(finest - plot.vertex) * FINEST_CELL - plot.rest);
}

Shaping shapeOf(Drift d, ivec2 finest, Weather w) {
    vec2 p = inPlot(d.plot, finest), wind = turned(d.plot, w.wind);
    if (d.form == FORM_TREE) return well(d, p, w);
    if (d.form == FORM_FENCE) return Shaping(1.0, 0.0, fenceDrift(d, p, wind, w));
    Shaping s = surround(d, p, wind, w);
    s.lift += tail(d, p, wind, w);
    return s;
}

// The sum of all lifts, brought within its limits.
float limitedLift(float lift) {
    float limit = lift < 0.0 ? SCOUR_MAX : DRIFT_MAX;
    return lift * limit / hypot(lift, limit);
}

#endif
