// Package shaders holds Firn's GLSL and embeds the SPIR-V compiled from it.
//
// The SPIR-V is committed, so building Firn needs no shader compiler. After a
// change to a shader or to package layout, run "go generate ./shaders".
package shaders

import "embed"

//go:generate go run ./gen

//go:embed spirv/*/*.spv
var compiled embed.FS

// Shader is a named SPIR-V module. It is an alias of an unnamed struct, so
// that the GPU layer can take one without importing this package.
type Shader = struct {
	Name string
	Code []byte
}

// Load returns the shader compiled from the named source, such as
// "post/develop.comp". An unknown name gives a Shader with no code, which
// making a pipeline from it reports.
func Load(name string) Shader {
	code, err := compiled.ReadFile("spirv/" + name + ".spv")
	if err != nil {
		return Shader{Name: name}
	}
	return Shader{Name: name, Code: code}
}
