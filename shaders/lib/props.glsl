// Props: instances of triangle models, their levels of detail and their draw lists.
#ifndef LIB_PROPS
#define LIB_PROPS
#include "layout/props.glsl"
#include "lib/space.glsl"
#include "lib/switches.glsl"
#include "lib/view.glsl"

layout(binding = PROPS_BINDING) readonly buffer InstanceBlock {
    PropSet propSet;
    Instance instances[];
};

// One buffer holds all the models, and is read through a block for each type.
// An index counts elements of its type from the buffer's start.
layout(binding = PROPS_BINDING + 1) readonly buffer ModelBlock { PropModel models[]; };
layout(binding = PROPS_BINDING + 1) readonly buffer PropClusterBlock { PropCluster propClusters[]; };
layout(binding = PROPS_BINDING + 1) readonly buffer TriangleBlock { uvec4 propTriangles[]; }; // corners, and a material with its bits
layout(binding = PROPS_BINDING + 1) readonly buffer VertexBlock { PropVertex propVertices[]; };
layout(binding = PROPS_BINDING + 1) readonly buffer MaterialBlock { PropMaterial materials[]; };
layout(binding = PROPS_BINDING + 1) readonly buffer FinishBlock { PropFinish finishes[]; };
layout(binding = PROPS_BINDING + 1) readonly buffer PagedBlock { PagedProp pagedProps[]; };
layout(binding = PROPS_BINDING + 1) readonly buffer TextureBlock { uint texels[]; };

struct ListedCluster {
    uint instance;
    uint cluster;
};

#ifndef LIST_ACCESS
#define LIST_ACCESS readonly
#endif
layout(binding = PROPS_BINDING + 2) LIST_ACCESS buffer ListBlock {
    PropLoad propLoad;
    ListedCluster listedClusters[];
};

uint propClass(int instance) {
    return instances[instance].tag >> INSTANCE_BITS;
}

// The instance that holds a prop's pose on the previous frame: itself, unless it moves.
int instanceBefore(int instance) {
    return int(instances[instance].tag & ((1u << INSTANCE_BITS) - 1u));
}

// The prop that an instance is a part of: itself, unless it comes from a large file.
int ownerOf(int instance) {
    if (!IMPORTS) return instance;
    uint part = uint(instance - propSet.firstPart);
    return part < propSet.parts ? int(texels[propSet.owners + part]) : instance;
}

bool isPaged(int instance) {
    return uint(instance - propSet.firstPaged) < propSet.paged;
}

PagedProp pagedProp(int instance) {
    return pagedProps[propSet.pagedProps + uint(instance - propSet.firstPaged)];
}

// The share of its full load of snow that a prop bears.
float snowLoad(int instance) {
    const float lineFade = 25.0 / PLACE_UNIT; // below the snow line
    return propSet.laden * saturate(1.0 + (float(instances[ownerOf(instance)].place.y) - propSet.line) / lineFade);
}

// Whether a triangle is snow that a prop does not bear.
bool melted(uvec4 triangle, float load) {
    return load == 0.0 && triangle.w >= SNOW_TRIANGLE;
}

// The metres that a vertex comes down under a load of snow, for each unit of its sink.
float sinking(float load) {
    const float mostSunk = 0.92; // so that a dusting still clears what it lies on
    return mostSunk * SINK_UNIT * (1.0 - load);
}

// A vertex in model space, under a load of snow.
vec3 ladenVertex(uint vertex, float load) {
    precise vec3 p = propVertices[vertex].position;
    if (load < 1.0) p.y -= float(int(propVertices[vertex].normal.y) >> 16) * sinking(load);
    return p;
}

// From model space to shader space. A vertex comes out the same to the bit for
// every triangle that shares it.
vec3 fromModel(int instance, vec3 p) {
    vec4 q = instances[instance].rotation;
    precise vec3 v = p * instances[instance].scale;
    precise vec3 t = q.yzx * v.zxy - q.zxy * v.yzx + q.w * v;
    precise vec3 placed = v + 2.0 * (q.yzx * t.zxy - q.zxy * t.yzx) + fromPlace(instances[instance].place);
    return placed;
}

vec3 fromModelBefore(int instance, vec3 p) {
    return fromModel(instanceBefore(instance), p);
}

vec3 directionToModel(int instance, vec3 d) {
    return unrotate(instances[instance].rotation, d) / instances[instance].scale;
}

vec3 toModel(int instance, vec3 p) {
    return directionToModel(instance, p - fromPlace(instances[instance].place));
}

// Where a point of a prop was on the previous frame, in this frame's shader space.
vec3 propPointBefore(int instance, vec3 p) {
    return instanceBefore(instance) == instance ? p : fromModelBefore(instance, toModel(instance, p));
}

float largestScale(int instance) {
    vec3 s = abs(instances[instance].scale);
    return max(s.x, max(s.y, s.z));
}

// A sphere of a model, in shader space.
vec4 placedSphere(int instance, vec4 sphere) {
    return vec4(fromModel(instance, sphere.xyz), sphere.w * largestScale(instance));
}

// The error that an instance may show, in metres of its model. It comes from the
// camera for cascades and rays too, so all of them meet the triangles that are drawn.
float allowedError(int instance) {
    vec4 sphere = placedSphere(instance, models[instances[instance].model].sphere);
    return max(distance(sphere.xyz, view.lodEye) - sphere.w, 0.0) * view.lodAngle / largestScale(instance);
}

PropLod lodWithin(uint model, float error) {
    int level = 0;
    [[unroll]] for (int i = 1; i < PROP_LODS; i++) level += int(models[model].lods[i].error < error);
    return models[model].lods[level];
}

bool holds(ListedCluster cluster, uint triangle) {
    return triangle <= (propClusters[cluster.cluster].run & (CLUSTER_TRIANGLES - 1u));
}

uint firstTriangle(ListedCluster cluster) {
    return propClusters[cluster.cluster].run >> CLUSTER_BITS;
}

bool turnsItsBack(int instance, uvec4 triangle) {
    vec3 a = propVertices[triangle.x].position, face = cross(propVertices[triangle.y].position - a, propVertices[triangle.z].position - a);
    return dot(face, toModel(instance, vec3(0)) - a) < 0.0;
}

// A cluster's triangle, wound so that the side to be drawn is counter-clockwise: the front, even
// if the instance is mirrored, or of two sides the eye's. Melted snow shrinks to a point.
uvec4 clusterTriangle(ListedCluster cluster, uint triangle) {
    int instance = int(cluster.instance);
    vec3 scale = instances[instance].scale;
    uvec4 t = propTriangles[firstTriangle(cluster) + triangle];
    bool swap = scale.x * scale.y * scale.z < 0.0;
    if (IMPORTS && (t.w & TWO_SIDED_TRIANGLE) != 0u) swap = swap != turnsItsBack(instance, t);
    return melted(t, snowLoad(instance)) ? t.xxxw : swap ? t.xzyw : t;
}

vec3 clusterVertex(ListedCluster cluster, uint triangle, uint corner) {
    int instance = int(cluster.instance);
    return fromModel(instance, ladenVertex(clusterTriangle(cluster, triangle)[corner], snowLoad(instance)));
}

#endif
