// The height function: ground and snow at a world vertex. It repeats
// snowmesh/field, and a test holds the two together.
#ifndef SNOWMESH_HEIGHT
#define SNOWMESH_HEIGHT
#include "layout/build.glsl"
#include "layout/snow.glsl"
#include "lib/relief.glsl"
#include "snowmesh/drifts.glsl"

// A software device pays for all of a shader's code, so what a field lacks is compiled out.
layout(constant_id = 0) const bool FURNISHED = true; // it has pads or obstacles
layout(constant_id = 1) const bool RIPPLED = true;   // its snow has relief

layout(push_constant) uniform Push { BuildParams params; };
layout(std430, binding = 0) readonly buffer JobBlock { TileJob jobs[]; };
layout(std430, binding = 1) readonly buffer PageBlock { PageSample pages[]; };
layout(std430, binding = 4) readonly buffer PadBlock { Pad pads[]; };

// A workgroup builds one block of a tile.
// Enough for a block's columns, apron included, in one round and in whole subgroups.
const int THREADS = 384;
const int SIDE = BLOCK_CELLS + 1; // vertices
const int APRON_SIDE = SIDE + 2;  // and one more all round, so that normals agree across borders

// A ground sample along one axis, and the fraction of the way to the next.
struct GroundCoord {
    int index;
    float fraction;
};

// first + cells * perCell in 64 bits. Beyond the grid its edge goes on.
GroundCoord groundCoord(uvec2 first, uvec2 perCell, uint cells, int samples) {
    uint high, low, carry;
    umulExtended(perCell.x, cells, high, low);
    low = uaddCarry(low, first.x, carry);
    high += perCell.y * cells + first.y + carry;

    const int spill = SAMPLE_BITS - 32, kept = 24; // fraction bits in the high word, and in a float
    int index = int(high) >> spill;
    if (index < 0 || index >= samples - 1) return GroundCoord(clamp(index, 0, samples - 1), 0.0);
    uint fraction = (high << (32 - spill) | low >> spill) >> (32 - kept);
    return GroundCoord(index, float(fraction) / float(1 << kept));
}

vec4 catmullRom(float t) {
    return 0.5 * vec4(t * ((2.0 - t) * t - 1.0), t * t * (3.0 * t - 5.0) + 2.0,
                      t * ((4.0 - 3.0 * t) * t + 1.0), t * t * (t - 1.0));
}

// The ground at a world vertex once the job's pads have levelled it. A pad out of
// reach adds nothing, so the bits do not depend on what else the tile lists.
int levelled(TileJob job, ivec2 vertex, int ground) {
    if (!FURNISHED) return ground;
    float pull = 0.0, total = 1.0, strongest = 1.0;
    int base = ground;
    for (int i = 0; i < job.pads; i++) {
        Pad pad = pads[job.firstPad + i];
        float outside = length(max(abs(inPlot(pad.plot, vertex * (1 << job.level))) - pad.plot.halfSize, 0.0));
        if (outside >= pad.blend) continue;
        float s = smoothstep(0.0, pad.blend, outside), weight = (1.0 - s) / (s + 1.0 / float(PAD_GRIP));
        // Measuring from the height that counts most makes a pad level to the bit.
        if (weight > strongest) {
            pull += total * float(base - pad.height);
            base = pad.height;
            strongest = weight;
        }
        pull += weight * float(pad.height - base);
        total += weight;
    }
    return base + int(round(pull / total));
}

// All that a vertex's height depends on, but for the amount of snow.
struct Column {
    int ground; // in HEIGHT_UNIT
    float cover;
    float relief;
    float kept; // the share of the snow that roofs and boughs let through
    float lift; // of drifts, in metres
};

// The column that lies `cells` from a job's first apron vertex.
Column columnAt(TileJob job, ivec2 cells, Shaping shaping) {
    GroundCoord x = groundCoord(job.groundX, job.perCellX, uint(cells.x), job.samples.x);
    GroundCoord z = groundCoord(job.groundZ, job.perCellZ, uint(cells.y), job.samples.y);
    ivec2 index = ivec2(x.index, z.index);
    ivec2 page = (index >> PAGE_SHIFT) % job.pages, local = index & ((1 << PAGE_SHIFT) - 1);
    int first = ((job.firstPage + page.y * job.pages.x + page.x) * PAGE_SIDE + local.y) * PAGE_SIDE + local.x;

    // Interpolating differences from the nearest sample keeps the elevation out of the floats.
    PageSample base = pages[first + PAGE_SIDE + 1];
    vec4 wx = catmullRom(x.fraction), wz = catmullRom(z.fraction);
    vec2 sum = vec2(0);
    [[unroll]] for (int j = 0; j < 4; j++) {
        vec2 line = vec2(0);
        [[unroll]] for (int i = 0; i < 4; i++) {
            PageSample s = pages[first + j * PAGE_SIDE + i];
            line += wx[i] * vec2(s.height - base.height, s.cover - base.cover);
        }
        sum += wz[j] * line;
    }
    ivec2 vertex = job.first - 1 + cells;
    float bumps = !RIPPLED ? 0.0 : params.relief * relief(job.level, vertex, params.wind);
    float kept = shaping.open * exp(-shaping.shade), lift = limitedLift(shaping.lift);
    return Column(levelled(job, vertex, base.height + int(round(sum.x))), max(0.0, base.cover + sum.y),
                  bumps * kept / (1.0 + SMOOTHING * lift * lift), kept, lift);
}

// The depth of the snow in a column, when `amount` lies on open ground.
float snowDepth(Column c, float amount) {
    float lying = amount * c.cover;
    lying = c.kept * (lying + c.lift * lying / hypot(lying, DRIFT_SUPPLY));
    return max(0.0, lying + c.relief * min(1.0, lying / params.reliefDepth));
}

#endif
