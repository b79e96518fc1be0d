// One invocation writes the number of the instance that covers its pixel.
#version 460

layout(location = 0) flat in uint instance;
layout(location = 0) out uint number;

void main() { number = instance; }
