package layout

type (
	// IVec2 is GLSL's ivec2.
	IVec2 [2]int32
	// IVec3 is GLSL's ivec3.
	IVec3 [3]int32
	// IVec4 is GLSL's ivec4.
	IVec4 [4]int32
	// UVec2 is GLSL's uvec2.
	UVec2 [2]uint32
	// UVec3 is GLSL's uvec3.
	UVec3 [3]uint32
	// UVec4 is GLSL's uvec4.
	UVec4 [4]uint32
)
