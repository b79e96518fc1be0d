// Package layout is the one source of the structs and constants that Go and
// GLSL share.
//
// "go generate ./shaders" turns each file here, such as sky.go, into a GLSL
// include, layout/sky.glsl. Exported structs keep their names, fields become
// lowerCamel and exported constants UPPER_SNAKE.
//
// A field is a float32, int32 or uint32, an mgl32 Vec2, Vec3, Vec4 or Mat4,
// one of this package's integer vectors, another struct, or an array of these.
// Every block is std430, and a struct's bytes are copied to the GPU as they
// are, so the generator refuses a struct that Go lays out differently and says
// where to add a blank field as padding.
package layout
