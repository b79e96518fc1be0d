// Code generated from layout/snow.go by go generate. DO NOT EDIT.
#ifndef LAYOUT_SNOW_GLSL
#define LAYOUT_SNOW_GLSL

#include "lib/prelude.glsl"

// The shape of the tile pyramid. Each level's cell is twice the one below.
const float FINEST_CELL = 0.03125; // metres
const int MAX_LEVELS = 20;
const int MAX_STEPS = 22;
const int TILE_SHIFT = 6;
const int TILE_CELLS = 64;
const int TILE_SIDE = 65; // vertices
const int TILE_VERTICES = 4225;
const int PATCH_SHIFT = 3;
const int PATCH_CELLS = 8;
const int TILE_PATCHES = 8; // along one side

// TableSide is the side of each level's wrap-around table of pool slots.
const int TABLE_SIDE = 32;

// HeightUnit is the step of stored heights, in metres. Whole numbers make
// shared vertices equal to the bit, and keep 15 µm at any elevation.
const float HEIGHT_UNIT = 1.5258789e-05;

// CeilingWords is the size of a Ceiling.
const int CEILING_WORDS = 2;

// Where each part of a tile's summary starts, in words. The first three are the
// ceilings of its squares of 4, 16 and 64 cells, which rays descend.
const int SUMMARY_CEILINGS4 = 0;
const int SUMMARY_CEILINGS16 = 512;
const int SUMMARY_CEILINGS64 = 544;
const int SUMMARY_STAMP = 546;
const int SUMMARY_PATCH_LOW = 548;
const int SUMMARY_PATCH_HIGH = 612;
const int SUMMARY_WORDS = 676;

// CullGroup is how many patches one workgroup culls. A group holds one step.
const int CULL_GROUP = 256;

// Strides is how many mesh strides there are: 1, 2 and 4 cells.
const int STRIDES = 3;

// RasterGroup is how many triangles one workgroup of the compute rasterizer takes.
const int RASTER_GROUP = 128;

// Ceiling is a plane that no snow of a square of cells rises above. It tilts with the ground,
// so a ray that leaves a slope is soon over it.
struct Ceiling {
    int height; // at the square's first corner, in HeightUnit
    uint rise; // two halves: metres across the square, along X and Z
};

// SnowStep is one degree of mesh detail: a level drawn at a stride. Step k
// has vertices 2^k finest cells apart.
struct SnowStep {
    ivec2 window; // the first patch that is a candidate for drawing
    ivec2 patches; // how many there are from Window on
    int level;
    int firstGroup; // of the cull pass
    float range; // LOD distance at which the next step takes over
    float morphStart;
    float morphRate; // per metre
    int firstBaked; // this step's place in the legacy path's mesh
};

// SnowLevel places one level of the pyramid.
struct SnowLevel {
    ivec2 origin; // the world vertex at which tile (0, 0) starts
    ivec2 eye; // the vertex at or before the eye, counted from Origin
    vec2 eyeRest; // in cells
    float reach; // horizontal distance from Centre within which tiles are present
    float pad0;
};

// SnowLod tells shaders which tiles to read, and how finely to draw them.
struct SnowLod {
    SnowStep steps[22];
    SnowLevel levels[20];
    vec2 low; // the terrain's edges, in shader space
    vec2 high;
    vec2 centre; // of the LOD camera
    vec2 eyeRest; // metres from EyeVertex to the eye
    ivec2 eyeVertex; // in finest cells
    int eyeHeight; // in HeightUnit
    float eyeHeightRest; // metres from EyeHeight up to the eye
    float clearance; // from the LOD camera to the nearest ground
    float summit; // no snow is higher
    float firstRange; // of step 0, when no tile is late
    int topStep;
    int groups; // of the cull pass
    uint stamp; // tiles built on this frame carry it
    uint baked; // 1 when vertices come from the legacy path's mesh
    uint unjoined; // negative control: 1 leaves steps unjoined
};

// DrawCommand is VkDrawIndexedIndirectCommand.
struct DrawCommand {
    uint indexCount;
    uint instanceCount;
    uint firstIndex;
    int vertexOffset;
    uint firstInstance;
};

// DrawPlan is what a cull pass tells the rasterizers. A view's list of snow
// holds its patches of stride 1, then 2, then 4, with a command for each. A
// list of props takes only the first.
struct DrawPlan {
    DrawCommand commands[15];
    uint counts[5]; // commands up to the last that draws anything
    uint cameraGroups[3]; // dispatches the camera's triangles
    uint allGroups[3]; // dispatches those of every view
};

// BakeCone bounds what the legacy path meshes.
struct BakeCone {
    vec3 apex;
    float margin; // metres that the camera may move before the next rebuild
    vec3 axis;
    float cosine; // of the half angle
    float sine;
    float pad0[3];
};

// CullBallot is the verdict of one cull workgroup: a bit per patch and view.
struct CullBallot {
    uint counts[5];
    uint stride; // 0, 1 or 2, for 1, 2 or 4 cells
    uint bits[40];
};

#endif
