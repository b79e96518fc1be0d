package scene

import (
	"strings"
	"testing"

	"github.com/firn/firn/snowmesh/edit"
)

func TestEditsAreRead(t *testing.T) {
	sc, err := Parse("s.toml", []byte(`
[[line]]
name = "lane"
points = [[0, 0], [9, 0], [9, 4]]
[[edit]]
key = "main street"
kind = "plough"
path = "lane"
width = 2.5
depth = 0.2
at = 0
[[edit]]
path = [[1, 2]]
`))
	if err != nil || len(sc.Edits) != 2 {
		t.Fatalf("got %v", err)
	}
	if e := sc.Edits[0]; e.Key != "main street" || e.Kind != edit.Plough || len(e.Path) != 3 || e.Width != 2.5 || e.Depth != 0.2 || e.At != Some(0.0) {
		t.Errorf("got %+v", e)
	}
	if e := sc.Edits[1]; e.Key != "edit-2" || e.Kind != edit.Carve || e.Path[0].Z != 2 || e.Width != 1 || e.Depth != 0.3 || e.At.Set {
		t.Errorf("the defaults are %+v", e)
	}
}

func TestBadEditsNameTheirLine(t *testing.T) {
	const start = "[[edit]]\npath = [[0, 0]]\n"
	for text, want := range map[string]string{
		start + `kind = "plow"`:        `:3: edit.kind: "plow" is no kind of edit; use carve`,
		start + `kind = "left boot"`:   `:3: edit.kind:`,
		start + "width = 0":            ":3: edit.width: 0 is not a number from 0.05 to 64",
		start + "depth = -0.3":         ":3: edit.depth:",
		start + "at = -1":              ":3: edit.at:",
		start + `key = "a\nb"`:         ":3: edit.key:",
		start + "dept = 1":             `did you mean "depth"`,
		"[[edit]]\nwidth = 1":          "edit.path: missing",
		start + start + `key="edit-1"`: `:3: edit.key: the edit at line 1 is named "edit-1" too`,
	} {
		if _, err := Parse("s.toml", []byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %q", text, err, want)
		}
	}
}
