// Code generated from layout/props.go by go generate. DO NOT EDIT.
#ifndef LAYOUT_PROPS_GLSL
#define LAYOUT_PROPS_GLSL

#include "lib/prelude.glsl"

// ClusterBits is how many bits number a triangle in its cluster.
const int CLUSTER_BITS = 5;
const int CLUSTER_TRIANGLES = 32;

// PropLods is the most levels of detail that a model has.
const int PROP_LODS = 6;

// A triangle's fourth word holds its material, and these bits.
const uint SNOW_TRIANGLE = 2147483648u; // it is left out where no snow lies
const uint TWO_SIDED_TRIANGLE = 1073741824u;
const uint HOLED_TRIANGLE = 536870912u; // its mask leaves some of it undrawn
const uint SHEER_TRIANGLE = 268435456u; // its mask lets some light through
const uint MATERIAL_BITS = 268435455u;

// The switches of lib/props.glsl, which are off unless a scene needs them.
const uint SWITCH_IMPORTS = 1u; // it has models from files
const uint SWITCH_MASKS = 2u; // some of their triangles have masks

// InstanceBits is how many bits number an instance.
const int INSTANCE_BITS = 24;

// SinkUnit is in metres.
const float SINK_UNIT = 0.00012207031;

// The maps of a finish.
const int MAP_COLOR = 0;
const int MAP_GLOW = 1;
const int MAP_GLOSS = 2;
const int MAP_NORMAL = 3;
const int MAP_MASK = 4;
const int PROP_MAPS = 5;

// The ways to wrap, as mesh.Wrap numbers them.
const uint WRAP_REPEAT = 0u;
const uint WRAP_MIRROR = 2u;

// As in package mesh.
const float PANE_AREA = 0.25;
const int MOST_QUARTERINGS = 4;

// PropSet heads the instances.
struct PropSet {
    ivec3 anchor; // in PlaceUnit; the top level's boxes are counted from it
    float laden; // the share of their full load of snow that props above the snow line bear
    float line; // the elevation below which they shed it, in PlaceUnit
    // Instances from FirstPart on may be parts of others, whose numbers are words from Owners on.
    int firstPart;
    uint parts;
    uint owners;
    // Instances from FirstPaged on come in pages, and each has a PagedProp, from PagedProps on.
    int firstPaged;
    uint paged;
    uint pagedProps;
    float sight; // a factor on where they end
};

// PagedProp is what an instance that comes in pages has beside its pose.
struct PagedProp {
    uint number; // in the id AOV
    float end; // how far from the camera it is drawn, in metres
};

// Instance places a model.
struct Instance {
    ivec3 place; // in PlaceUnit
    uint model;
    vec4 rotation; // quaternion, world from model
    vec3 scale;
    uint tag; // class << InstanceBits | the instance that holds its previous pose
};

// PropLod is one level of detail of a model.
struct PropLod {
    uint root; // its record
    uint firstCluster;
    uint clusters;
    float error; // metres; infinite if the model lacks this level
};

// PropModel is what instances share.
struct PropModel {
    vec4 sphere; // centre and radius
    PropLod lods[6];
};

// PropCluster is a run of triangles that is culled as one.
struct PropCluster {
    vec4 sphere;
    uint run; // first triangle << ClusterBits | count - 1
    uint pad0[3];
};

// PropVertex is a corner that triangles share.
struct PropVertex {
    vec3 position;
    uint color; // sRGB codes
    vec2 uv;
    uvec2 normal; // three snorm16, and how far the vertex sinks with the snow, in SinkUnit
};

// PropMaterial is a Lambertian surface that may glow.
struct PropMaterial {
    vec3 color;
    uint texels; // where its texture's mips start, one after another
    vec3 emission;
    uint size; // height << 16 | width; 0 without a texture
    uint thawed; // the material that it turns into as its snow goes, or 0
    uint finish; // of an imported material, or 0
    uint pad0[2];
};

// PropMap is a mesh.Map.
struct PropMap {
    vec3 u;
    uint texels;
    vec3 v;
    uint size; // as in PropMaterial
    uvec2 wrap;
    uint secondUV; // 1 if it takes the UV of the vertex after each corner's own
    uint nearest;
};

// PropFinish is a mesh.Finish, and the mesh.Cover of its model.
struct PropFinish {
    PropMap maps[5];
    float bias;
    float gain;
    float seen;
    float shadow;
    uint channel;
    uint unsampled;
    float metallic;
    float roughness;
    vec2 coverCorner;
    ivec2 coverSize;
    float coverCell;
    uint heights; // the word of the first
    float bumpiness;
    uint tree;
};

// PropLoad heads the draw lists.
struct PropLoad {
    uint bias; // in use
    uint pad0;
};

#endif
