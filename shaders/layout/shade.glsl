// Code generated from layout/shade.go by go generate. DO NOT EDIT.
#ifndef LAYOUT_SHADE_GLSL
#define LAYOUT_SHADE_GLSL

#include "lib/prelude.glsl"

// RadianceBytes is the size of a pixel as lib/radiance.glsl packs it.
const int RADIANCE_BYTES = 8;

// The picture is shaded in blocks, each by the shaders of what it shows. A block is
// what lavapipe runs as one, and it can skip no code within a shader.
const int BLOCK_WIDTH = 4;
const int BLOCK_HEIGHT = 2;
const int SHADE_GROUP = 64; // invocations

// What a block may show. One that may show the cloud round the terrain has its sky drawn with that.
const int SHOWS_SNOW = 0;
const int SHOWS_OBJECTS = 1;
const int SHOWS_SKY = 2;
const int SHOWS_CLOUD = 3;
const int BLOCK_LISTS = 4;

// BlendRows is how many pixels of a column one invocation blends into the history.
const int BLEND_ROWS = 4;

// What mean.comp does.
const uint MEAN_START = 0u; // the mean becomes the picture's frame
const uint MEAN_ADD = 1u; // that frame joins it
const uint MEAN_SHOW = 2u; // the picture becomes the mean

// The views that inspect.comp draws.
const uint INSPECT_LEVEL = 0u;
const uint INSPECT_STRIDE = 1u;
const uint INSPECT_MORPH = 2u;
const uint INSPECT_BUILT = 3u;
const uint INSPECT_CASCADE = 4u;
const uint INSPECT_WIREFRAME = 5u;
const uint INSPECT_NORMAL = 6u;
const uint INSPECT_SUN = 7u;

// The views that map.comp draws.
const uint MAP_SNOW_DEPTH = 0u;
const uint MAP_SLOPE = 1u;
const uint MAP_CONTOURS = 2u;

// MapKeys is the most keys in a map's legend.
const int MAP_KEYS = 8;

// The planes that aov.comp writes.
const uint PLANE_DEPTH = 0u;
const uint PLANE_NORMAL = 1u;
const uint PLANE_MOTION = 2u;
const uint PLANE_ALBEDO = 3u;
const uint PLANE_SNOW = 4u;
const uint PLANE_RADIANCE = 5u;

// CascadeDepth is how many radii of depth a cascade holds on each side of its centre.
const float CASCADE_DEPTH = 2.0;

// BlockParams is the same for all that write or read the lists.
struct BlockParams {
    uint room; // of each list
    uint columns; // of workgroups, so that the rows stay within what every device can dispatch
};

// ShadeParams steers the blend of a frame into its history.
struct ShadeParams {
    ivec2 size; // of the history
    uint alone; // 1 leaves the history out
    uint pad0;
};

// MapParams hands a view's legend to map.comp.
struct MapParams {
    uint map;
    int keys;
    uint colors[8]; // sRGB codes, red in the low byte
    float values[8];
};

// PlaneParams asks for one plane.
struct PlaneParams {
    uint plane;
    uint channels;
};

#endif
