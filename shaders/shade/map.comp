// One invocation paints one pixel of a hill-shaded map, in the colours of its legend.
#version 460
#include "layout/shade.glsl"
#include "lib/visibility.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

layout(push_constant) uniform Push { MapParams legend; };
layout(binding = 0, rgba8) writeonly uniform image2D target;

// In sRGB codes, as all colours here are.
const vec3 SKY = vec3(178, 196, 212) / 255.0, THINGS = vec3(150, 156, 158) / 255.0;
// Shade is a little blue, as on a printed relief map.
const vec3 DEEPEST_SHADE = vec3(0.44, 0.48, 0.57);
const vec3 TO_LIGHT = vec3(-0.5, 0.70710678, -0.5); // north-west, 45° up

struct Ground {
    float height; // in shader space
    vec2 slope;   // rise per metre along X and Z
};

float vertexGround(int address) {
    return fromHeight(tileHeights[address]) - unpackTexel(address).z;
}

float levelGround(int level, vec2 xz) {
    vec2 at = xz / cellSize(level) + lod.levels[level].eyeRest;
    vec2 corner = floor(at), f = at - corner;
    ivec2 vertex = ivec2(corner) + lod.levels[level].eye;
    int address = vertexAddress(slotOf(level, vertex), vertex);
    return mix(mix(vertexGround(address), vertexGround(address + 1), f.x),
               mix(vertexGround(address + TILE_SIDE), vertexGround(address + TILE_SIDE + 1), f.x), f.y);
}

// The taps stay within a cell of the point, where the level is sure to be resident.
vec3 levelGroundAndSlope(int level, vec2 xz) {
    vec2 low = max(xz - 0.5 * cellSize(level), lod.low), high = min(xz + 0.5 * cellSize(level), lod.high);
    vec2 rise = vec2(levelGround(level, vec2(high.x, xz.y)) - levelGround(level, vec2(low.x, xz.y)),
                     levelGround(level, vec2(xz.x, high.y)) - levelGround(level, vec2(xz.x, low.y)));
    return vec3(levelGround(level, xz), rise / (high - low));
}

// The ground is found by taking away a depth that is a half float. Over cells finer than half a
// metre, its rounding would show as slope.
int finestLevel() {
    return min(4, lod.steps[lod.topStep].level);
}

// The ground under the snow, blended between levels as snowAt does.
Ground groundAt(vec2 xz) {
    xz = clamp(xz, lod.low, lod.high);
    float dist = lodDistance(xz);
    int step = stepAt(dist), level = max(lod.steps[step].level, finestLevel());
    vec3 ground = levelGroundAndSlope(level, xz);
    float morph = morphAt(step, dist);
    if (morph > 0.0 && lod.steps[step + 1].level > level) {
        ground = mix(ground, levelGroundAndSlope(level + 1, xz), morph);
    }
    return Ground(ground.x, ground.yz);
}

vec3 keyColour(int key) {
    return unpackUnorm4x8(legend.colors[key]).rgb;
}

vec3 blended(float value) {
    vec3 colour = keyColour(0);
    for (int key = 1; key < legend.keys; key++) {
        float from = legend.values[key - 1];
        colour = mix(colour, keyColour(key), saturate((value - from) / (legend.values[key] - from)));
    }
    return colour;
}

vec3 banded(float value) {
    vec3 colour = keyColour(0);
    for (int key = 1; key < legend.keys; key++) {
        if (value >= legend.values[key]) colour = keyColour(key);
    }
    return colour;
}

// How much the elevation changes from one pixel to the next, on the plane that touches the ground at p.
float risePerPixel(vec3 p, vec3 normal) {
    vec3 right = view.lens.right, up = view.lens.up;
    vec2 lift = vec2(right.y, up.y) - p.y * vec2(dot(normal, right), dot(normal, up)) / min(dot(normal, p), -1e-6);
    return length(lift) * dot(p, view.lens.forward) * pixelAngle();
}

vec3 contoured(Ground ground, vec3 p, vec3 normal, float snow) {
    // Lines are whole this many pixels apart, and gone at the lesser number.
    const float crowded = 2.5, roomy = 7.0;
    float elevation = ground.height + (float(lod.eyeHeight) * HEIGHT_UNIT + lod.eyeHeightRest);
    float rise = max(risePerPixel(p, normal), 1e-6);
    // A plain that lies at a round elevation is not one wide line.
    float level = max(0.002, snow / 512.0 / cellSize(finestLevel()));
    float sloping = smoothstep(level, 2.0 * level, length(ground.slope));
    float pen = max(float(view.size.y) / 1080.0, 0.8);
    vec3 colour = keyColour(0);
    for (int key = 1; key < legend.keys; key++) {
        float interval = legend.values[key], halfWidth = pen * (0.25 + 0.2 * float(key));
        float pixelsAway = abs(elevation - interval * round(elevation / interval)) / rise;
        float ink = saturate(halfWidth + 0.5 - pixelsAway) * smoothstep(crowded, roomy, interval / (rise * pen));
        colour = mix(colour, keyColour(key), ink * sloping);
    }
    return colour;
}

// Leaves level ground as it is, and lightens little, so that a lit colour does not pass for a paler key.
vec3 hillShaded(vec3 colour, vec3 normal) {
    float light = dot(normal, TO_LIGHT) / TO_LIGHT.y - 1.0;
    return light < 0.0 ? colour * mix(vec3(1), DEEPEST_SHADE, saturate(-0.65 * light)) : min(colour * (1.0 + 0.3 * light), 1.0);
}

vec3 paint(ivec2 pixel) {
    Surface s = visibleSurface(pixel);
    if (s.object == OBJECT_SKY) return SKY;
    if (s.object != OBJECT_SNOW) return hillShaded(THINGS, s.normal);
    Ground ground = groundAt(s.position.xz);
    vec3 normal = normalize(vec3(-ground.slope.x, 1.0, -ground.slope.y));
    if (legend.map == MAP_SNOW_DEPTH) return hillShaded(blended(s.snow), normal);
    if (legend.map == MAP_SLOPE) return hillShaded(banded(degrees(atan(length(ground.slope)))), normal);
    return hillShaded(contoured(ground, s.position, normal, s.snow), normal);
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (inPicture(pixel)) imageStore(target, pixel, vec4(round(255.0 * paint(pixel)) / 255.0, 1.0));
}
