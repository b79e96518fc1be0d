// One invocation places one corner, and passes on the number of its instance.
#version 460

layout(binding = 0) readonly buffer Corners { vec4 corners[]; };

layout(location = 0) flat out uint instance;

void main() {
    gl_Position = corners[gl_VertexIndex];
    instance = uint(gl_InstanceIndex);
}
