// One invocation writes one pixel's visibility word.
#version 460

layout(location = 0) flat in uint word;
layout(location = 0) out uint target;

void main() {
    target = word;
}
