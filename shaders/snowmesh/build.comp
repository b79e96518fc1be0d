// One workgroup builds a block of a tile that has no marks, as most have none.
#version 460
#include "snowmesh/build.glsl"
