package toolchain

import (
	"fmt"
	"go/types"
	"slices"
	"testing"
)

// layoutsOf reads a layout package with the files a.go, b.go and so on.
func layoutsOf(t *testing.T, files ...string) *layouts {
	t.Helper()
	tree := Tree(t.TempDir())
	for i, text := range files {
		put(t, tree, fmt.Sprintf("layout/%c.go", 'a'+i), "package layout\n"+text)
	}
	l, err := tree.layouts()
	if err != nil {
		t.Fatal(err)
	}
	return l
}

const importVectors = "import \"github.com/go-gl/mathgl/mgl32\"\n"

func TestEmit(t *testing.T) {
	l := layoutsOf(t, importVectors+`
type Kind uint32

// The kinds.
const (
	KindBox Kind = iota
	KindBall // round
)
const MaxBVHDepth, CellSize, Whole, hidden = 24, 1.0 / 32, 2.0, 7

// Outer comes first in Go.
type Outer struct {
	ClipFromWorld mgl32.Mat4
	Inner         [2]Inner
	Far           Far
	_             [3]uint32
}

type Inner struct {
	// In metres.
	Position mgl32.Vec3
	ID       Kind // stable
}`, "type Far struct{ EV float32 }", "type IVec2 [2]int32")
	const want = `// Code generated from layout/a.go by go generate. DO NOT EDIT.
#ifndef LAYOUT_A_GLSL
#define LAYOUT_A_GLSL

#include "lib/prelude.glsl"
#include "layout/b.glsl"

// The kinds.
const uint KIND_BOX = 0u;
const uint KIND_BALL = 1u; // round
const int MAX_BVH_DEPTH = 24;
const float CELL_SIZE = 0.03125;
const float WHOLE = 2.0;

struct Inner {
    // In metres.
    vec3 position;
    uint id; // stable
};

// Outer comes first in Go.
struct Outer {
    mat4 clipFromWorld;
    Inner inner[2];
    Far far;
    uint pad0[3];
};

#endif
`
	if len(l.files) != 2 {
		t.Fatalf("got %d files, want none for the one that shares nothing", len(l.files))
	}
	if got := l.files[0]; got.err != nil || string(got.text) != want {
		t.Fatalf("error %v, GLSL:\n%s", got.err, got.text)
	}
}

func TestLayoutsThatDifferFromStd430AreRefused(t *testing.T) {
	for text, want := range map[string]string{
		importVectors + "type S struct{ A float32; B mgl32.Vec3 }": "a.go:3:27: S.B is at byte 4, and std430 aligns it to 16; put `_ [3]uint32` before it",
		importVectors + "type S struct{ A mgl32.Vec3 }":            "end it with `_ uint32`",
		importVectors + "type S struct{ A [4]mgl32.Vec3 }":         "use vectors of four",
		importVectors + "type S struct{ A mgl32.Mat3 }":            "mgl32.Mat3 has no GLSL twin",
		"type S struct{ A float64 }":                               "float64 has no GLSL twin",
		"type S struct{ Sample float32 }":                          "reserved word",
		"type S struct{}":                                          "no fields",
		"type S struct{ S S }":                                     "invalid recursive type",
		"const Big = 1 << 31":                                      "no GLSL int",
	} {
		l := layoutsOf(t, text, "const Fine = 1")
		wantError(t, l.files[0].err, want)
		if l.files[1].err != nil {
			t.Errorf("%s: the fault spread to another file: %v", text, l.files[1].err)
		}
	}
}

// The generator's own arithmetic stands in for Go's in every other check.
func TestOffsetsAreTheGoCompilers(t *testing.T) {
	tree, err := Find()
	if err != nil {
		t.Fatal(err)
	}
	l, err := tree.layouts()
	if err != nil || len(l.structs) == 0 {
		t.Fatalf("no structs: %v", err)
	}
	for _, arch := range []string{"amd64", "arm64"} {
		sizes := types.SizesFor("gc", arch)
		for _, s := range l.structs {
			var fields []*types.Var
			var offsets []int64
			for _, f := range s.fields {
				fields, offsets = append(fields, f.object), append(offsets, int64(f.offset))
			}
			if !slices.Equal(offsets, sizes.Offsetsof(fields)) || int64(s.size) != sizes.Sizeof(s.object.Type()) {
				t.Errorf("%s on %s: offsets %v and size %d are not Go's", s.name, arch, offsets, s.size)
			}
		}
	}
}

func TestNames(t *testing.T) {
	for _, c := range [][3]string{
		{"X", "x", "X"},
		{"EV", "ev", "EV"},
		{"UVScale", "uvScale", "UV_SCALE"},
		{"LampIDs", "lampIDs", "LAMP_IDS"},
		{"Stride2Count", "stride2Count", "STRIDE2_COUNT"},
		{"LODAspect", "lodAspect", "LOD_ASPECT"},
	} {
		if got := [3]string{c[0], lowerCamel(c[0]), upperSnake(c[0])}; got != c {
			t.Errorf("got %v, want %v", got, c)
		}
	}
}
