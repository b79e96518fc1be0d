// Whether a box may show in a view.
#ifndef LIB_FRUSTUM
#define LIB_FRUSTUM
#include "lib/view.glsl"

struct Box {
    vec3 centre, reach;
};

// The same box as the camera draws it, lowered by the Earth's curvature.
Box curved(Box b) {
    float least = curvatureDrop(max(abs(b.centre.xz) - b.reach.xz, 0.0));
    float most = curvatureDrop(abs(b.centre.xz) + b.reach.xz);
    b.centre.y -= 0.5 * (most + least);
    b.reach.y += 0.5 * (most - least);
    return b;
}

bool outside(Box b, vec4 plane) {
    return dot(plane.xyz, b.centre) + plane.w + dot(abs(plane.xyz), b.reach) < 0.0;
}

// Nothing is too near the sun to cast a shadow.
bool sees(int viewIndex, Box b) {
    mat4 rows = transpose(view.cullFromWorld[viewIndex]);
    if (viewIndex == 0) b = curved(b);
    return !(outside(b, rows[3] + rows[0]) || outside(b, rows[3] - rows[0]) ||
             outside(b, rows[3] + rows[1]) || outside(b, rows[3] - rows[1]) ||
             outside(b, viewIndex == 0 ? rows[3] - rows[2] : rows[2]));
}

#endif
