package toolchain

import (
	"io"
	"os"
	"slices"
	"strings"
	"testing"
)

// The shader that these tests damage. It holds layout.SkyParams in a block.
const victim = "sky/view.comp"

func put(t *testing.T, tree Tree, name, text string) {
	t.Helper()
	if err := tree.write(name, []byte(text)); err != nil {
		t.Fatal(err)
	}
}

func get(t *testing.T, tree Tree, name string) string {
	t.Helper()
	text, err := tree.read(name)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// excerpt copies one real shader, with all that it needs, to a tree of its own.
func excerpt(t *testing.T) Tree {
	t.Helper()
	from, err := Find()
	if err != nil {
		t.Fatal(err)
	}
	files, err := from.closure(victim)
	if err != nil {
		t.Fatal(err)
	}
	names := []string{output(victim, codeSuffix), output(victim, sumSuffix), "layout/sky.go", "layout/vector.go"}
	for _, file := range files {
		names = append(names, file.name)
	}
	to := Tree(t.TempDir())
	for _, name := range names {
		put(t, to, name, get(t, from, name))
	}
	return to
}

func wantError(t *testing.T, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Fatalf("got error %v, want one that says %q", err, text)
	}
}

func TestCheckSeesDamage(t *testing.T) {
	if compared, err := excerpt(t).Check(); err != nil || compared == 0 {
		t.Fatalf("an undamaged tree: compared %d structs, error %v", compared, err)
	}
	for _, c := range []struct{ name, file, addition, want string }{
		{"edited shader", victim, "\n", "SPIR-V of " + victim + " is stale"},
		{"edited include", "lib/prelude.glsl", "\n", "SPIR-V of " + victim + " is stale"},
		{"edited SPIR-V", output(victim, codeSuffix), "\x00\x00\x01\x00", "SPIR-V of " + victim + " is stale"},
		{"edited Go", "layout/sky.go", "const Extra = 1\n", "layout/sky.glsl is stale"},
		{"edited generated GLSL", "layout/sky.glsl", "\n", "layout/sky.glsl is stale"},
		{"missing include", victim, "#include \"lib/gone.glsl\"\n", `cannot include "lib/gone.glsl"`},
		{"new shader", "sky/new.comp", "\n", "SPIR-V of sky/new.comp is stale"},
		{"orphan SPIR-V", output("sky/old.comp", codeSuffix), "\n", "old.comp.spv has no source"},
		{"orphan GLSL", "layout/old.glsl", "\n", "layout/old.glsl has no source"},
		{"unused include", "lib/old.glsl", "\n", "no shader includes lib/old.glsl"},
	} {
		t.Run(c.name, func(t *testing.T) {
			tree := excerpt(t)
			text, _ := tree.read(c.file) // some of the files are new
			put(t, tree, c.file, string(text)+c.addition)
			_, err := tree.Check()
			wantError(t, err, c.want)
		})
	}
}

func TestWindowsLineEndsAreNotStale(t *testing.T) {
	tree := excerpt(t)
	for _, name := range tree.glob("*/*.glsl", "*/*.comp", "*/*.go", "spirv/*/*.sum") {
		put(t, tree, name, strings.ReplaceAll(get(t, tree, name), "\n", "\r\n"))
	}
	if _, err := tree.Check(); err != nil {
		t.Fatal(err)
	}
}

func TestGenerateNeedsACompilerOnlyForStaleShaders(t *testing.T) {
	tree := excerpt(t)
	// Read now: the layouts need the go command, which is about to leave the PATH.
	l, err := tree.layouts()
	if err != nil {
		t.Fatal(err)
	}
	put(t, tree, output("sky/old.comp", codeSuffix), "")
	if err := os.Remove(tree.path("layout/sky.glsl")); err != nil {
		t.Fatal(err)
	}
	if err := tree.Generate(nil, io.Discard); err != nil {
		t.Fatal(err)
	}
	if _, err := tree.Check(); err != nil {
		t.Fatalf("after generating: %v", err)
	}
	wantError(t, tree.Generate([]string{"skies"}, io.Discard), `no shaders in "skies"`)

	t.Setenv("PATH", t.TempDir())
	if err := tree.compileStale(tree.Shaders(), l, io.Discard)[0]; err != nil {
		t.Fatal(err)
	}
	put(t, tree, victim, get(t, tree, victim)+"\n")
	wantError(t, tree.compileStale(tree.Shaders(), l, io.Discard)[0], "install the packages glslc and spirv-tools")
}

// pairModule declares `struct Pair { float a; float b[2]; }` and an array of it.
func pairModule(offset, memberStride, arrayStride uint32) *module {
	const float, member, pair, array, two = 1, 2, 3, 4, 5
	return &module{instructions: []instruction{
		{opName, pair, 'P' | 'a'<<8 | 'i'<<16 | 'r'<<24, 0},
		{opDecorate, member, decorationArrayStride, memberStride},
		{opDecorate, array, decorationArrayStride, arrayStride},
		{opMemberDecorate, pair, 0, decorationOffset, 0},
		{opMemberDecorate, pair, 1, decorationOffset, offset},
		{opTypeArray, member, float, two},
		{opTypeStruct, pair, float, member},
		{opTypeRuntimeArray, array, pair},
	}}
}

func TestOffsetsThatDifferFromGoAreReported(t *testing.T) {
	structs := layoutsOf(t, "type Pair struct { A float32; B [2]float32 }").structs
	if compared, err := pairModule(4, 4, 12).checkOffsets(structs); compared != 1 || err != nil {
		t.Fatalf("the right layout: compared %d, error %v", compared, err)
	}
	for want, m := range map[string]*module{
		"Pair.b is at byte 16, and at 4 in Go":         pairModule(16, 4, 12),
		"Pair.b has array strides [16], and [4] in Go": pairModule(4, 16, 12),
		"a stride of 16 bytes, and of 12 in Go":        pairModule(4, 4, 16),
	} {
		_, err := m.checkOffsets(structs)
		wantError(t, err, want)
	}
}

func TestAVariableWithTheLayoutOfABufferIsReported(t *testing.T) {
	const arrayOfPairs, pointer, variable, storageBuffer = 4, 6, 7, 12
	in := func(storage uint32) *module {
		m := pairModule(4, 4, 0) // only the inner types have a layout
		m.instructions = append(m.instructions, instruction{opName, variable, 'v'},
			instruction{opTypePointer, pointer, storage, arrayOfPairs}, instruction{opVariable, pointer, variable, storage})
		return m
	}
	if err := in(storageBuffer).checkVariables(); err != nil {
		t.Error(err)
	}
	wantError(t, in(storageWorkgroup).checkVariables(), "gave v the layout of a buffer")
}

func TestBrokenSPIRVIsAnError(t *testing.T) {
	code := []byte(get(t, excerpt(t), output(victim, codeSuffix)))
	for _, broken := range [][]byte{nil, code[:len(code)-1], code[4:], code[:4*(headerWords+1)], slices.Concat(code, make([]byte, 4))} {
		if _, err := parseModule(broken); err == nil {
			t.Errorf("accepted %d of %d bytes", len(broken), len(code))
		}
	}
}
