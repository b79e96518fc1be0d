// One workgroup builds a block of a tile that has edits or prints.
#version 460
#define MARKED
#include "snowmesh/build.glsl"
