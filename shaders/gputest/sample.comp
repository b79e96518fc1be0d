// The one invocation samples an image at a pushed position.
#version 460

layout(local_size_x = 1) in;

layout(binding = 0) uniform sampler2D picture;
layout(binding = 1) writeonly buffer Result { vec4 result; };

layout(push_constant) uniform Push { vec2 position; };

void main() { result = textureLod(picture, position, 0.0); }
