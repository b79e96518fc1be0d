// One invocation looks at one record of the trees over the instances. If that is an
// instance, it points it at the level of detail that is drawn on this frame.
#version 460
#include "layout/records.glsl"
#include "lib/props.glsl"
#include "props/bias.glsl"

layout(local_size_x = 256) in;

layout(push_constant) uniform Push { AimParams params; };
layout(binding = 0) buffer RecordBlock { Record records[]; };

void main() {
    uint at = params.first + gl_GlobalInvocationID.x;
    if (gl_GlobalInvocationID.x >= params.count) return;
    uint link = records[at].link;
    if ((link & RECORD_KIND) != RECORD_INSTANCE) return;
    int instance = int(link >> RECORD_KIND_BITS);
    uint root = lodWithin(instances[instance].model, ldexp(allowedError(instance), int(chooseBias(params.cull)))).root;
    records[at].rest.xy = uvec2(root, floatBitsToUint(snowLoad(instance)));
}
