package shaders

import (
	"encoding/binary"
	"io/fs"
	"testing"
)

// A shader can only learn or depend on the size of a subgroup through one of these capabilities.
func TestNoShaderUsesSubgroups(t *testing.T) {
	const header, opCapability, firstGroup, lastGroup, ballotKHR, voteKHR = 5, 2<<16 | 17, 61, 68, 4423, 4431
	names, err := fs.Glob(compiled, "spirv/*/*.spv")
	if err != nil || len(names) == 0 {
		t.Fatal(names, err)
	}
	for _, name := range names {
		code, _ := compiled.ReadFile(name)
		word := func(i int) uint32 { return binary.LittleEndian.Uint32(code[4*i:]) }
		if word(header) != opCapability {
			t.Fatalf("%s does not start with its capabilities", name)
		}
		for at := header; word(at) == opCapability; at += 2 {
			if c := word(at + 1); c >= firstGroup && c <= lastGroup || c == ballotKHR || c == voteKHR {
				t.Errorf("%s has the subgroup capability %d", name, c)
			}
		}
	}
}
