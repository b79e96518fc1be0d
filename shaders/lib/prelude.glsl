// What every shader starts with. Generated layout files include it.
#ifndef LIB_PRELUDE_GLSL
#define LIB_PRELUDE_GLSL

// Only for std430 on uniform blocks, so that a struct has one layout wherever
// it is bound. The scalar layout itself is not used.
#extension GL_EXT_scalar_block_layout : require
#extension GL_EXT_control_flow_attributes : require

layout(std430) uniform;
layout(std430) buffer;

const float PI = 3.14159265358979;

// The luminance of a linear Rec.709 colour.
float luminance(vec3 color) { return dot(color, vec3(0.2126, 0.7152, 0.0722)); }

float saturate(float x) { return clamp(x, 0.0, 1.0); }
vec2 saturate(vec2 x) { return clamp(x, 0.0, 1.0); }
vec3 saturate(vec3 x) { return clamp(x, 0.0, 1.0); }
vec4 saturate(vec4 x) { return clamp(x, 0.0, 1.0); }

#endif
