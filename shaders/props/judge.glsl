// Which clusters of which props each view draws.
#ifndef PROPS_JUDGE
#define PROPS_JUDGE
#include "lib/frustum.glsl"
#include "lib/props.glsl"

layout(push_constant) uniform Push { PropParams params; };

// A prop is left out once its radius is under this share of the error allowed.
const float LEAST_RADIUS = 0.3;

// A bit for each view that may show a sphere.
uint viewsOf(vec4 sphere, uint among) {
    uint seen = 0u;
    for (int v = 0; v < view.views; v++) {
        if ((among >> v & 1u) != 0u && sees(v, Box(sphere.xyz, sphere.www))) seen |= 1u << v;
    }
    return seen;
}

uint viewsOfInstance(int instance) {
    if (isPaged(instance)) {
        bool empty = instances[instance].model == 0u;
        if (empty || distance(fromPlace(instances[instance].place), view.lodEye) > propSet.sight * pagedProp(instance).end) return 0u;
    }
    return viewsOf(placedSphere(instance, models[instances[instance].model].sphere), ~0u);
}

// What is drawn of a model when so much error is allowed.
PropLod drawnLod(uint model, float error) {
    PropLod drawn = lodWithin(model, error);
    if (models[model].sphere.w < LEAST_RADIUS * error) drawn.clusters = 0u;
    return drawn;
}

// A part is up to PART_CLUSTERS clusters of one instance. Parts are numbered in
// the scene's order, and so the lists are too.
struct Verdict {
    uint instance;
    uint firstCluster;
    uint bits[VIEW_COUNT]; // one for each cluster that the view draws
};

Verdict judge(uvec2 part) {
    int instance = int(part.x);
    Verdict verdict = Verdict(part.x, 0u, uint[](0u, 0u, 0u, 0u, 0u));
    uint views = viewsOfInstance(instance);
    if (views == 0u) return verdict;

    PropLod drawn = drawnLod(instances[instance].model, ldexp(allowedError(instance), int(propLoad.bias)));
    verdict.firstCluster = drawn.firstCluster + part.y;
    int count = min(int(drawn.clusters) - int(part.y), PART_CLUSTERS);
    for (int i = 0; i < count; i++) {
        uint seen = views;
        if (drawn.clusters > 1u) seen = viewsOf(placedSphere(instance, propClusters[verdict.firstCluster + i].sphere), views);
        [[unroll]] for (int v = 0; v < VIEW_COUNT; v++) verdict.bits[v] |= (seen >> v & 1u) << i;
    }
    return verdict;
}

#endif
