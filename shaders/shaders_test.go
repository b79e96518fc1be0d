package shaders_test

import (
	"testing"

	"github.com/firn/firn/shaders"
	"github.com/firn/firn/shaders/internal/toolchain"
)

const tree = toolchain.Tree(".")

func TestGeneratedFilesAreCurrentAndMatchGo(t *testing.T) {
	compared, err := tree.Check()
	if err != nil {
		t.Fatal(err)
	}
	if compared == 0 {
		t.Fatal("found no shared struct in the SPIR-V; have its names been stripped?")
	}
}

func TestLoad(t *testing.T) {
	for _, name := range tree.Shaders() {
		if s := shaders.Load(name); s.Name != name || len(s.Code) == 0 {
			t.Errorf("%s is not embedded", name)
		}
	}
	if s := shaders.Load("post/missing.comp"); s.Name != "post/missing.comp" || s.Code != nil {
		t.Errorf("an unknown name gave %q with %d bytes", s.Name, len(s.Code))
	}
}
