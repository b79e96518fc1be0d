// One invocation empties four words of the glare.
#version 460

layout(local_size_x = 256) in;

layout(push_constant) uniform Push { uint quads; };
layout(binding = 0) writeonly buffer GlareBlock { uvec4 glare[]; };

void main() {
    uint quad = gl_GlobalInvocationID.y * gl_NumWorkGroups.x * gl_WorkGroupSize.x + gl_GlobalInvocationID.x;
    if (quad < quads) glare[quad] = uvec4(0);
}
