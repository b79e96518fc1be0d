// Command gen writes the GLSL of package layout and compiles every shader
// whose SPIR-V is stale. It needs glslc and spirv-val.
//
// Usage, from the repository's root or from shaders/:
//
//	go run ./shaders/gen [FOLDER...]
//
// Folders, such as "sky post", limit which shaders are compiled.
package main

import (
	"fmt"
	"os"

	"github.com/firn/firn/shaders/internal/toolchain"
)

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(folders []string) error {
	tree, err := toolchain.Find()
	if err != nil {
		return err
	}
	return tree.Generate(folders, os.Stdout)
}
