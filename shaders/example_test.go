package shaders_test

import (
	"encoding/binary"
	"fmt"

	"github.com/firn/firn/shaders"
)

// A shader is embedded as SPIR-V, which begins with its magic number.
func ExampleLoad() {
	fmt.Printf("%#08x\n", binary.LittleEndian.Uint32(shaders.Load("post/develop.comp").Code))
	// Output: 0x07230203
}
