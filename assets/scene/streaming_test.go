package scene

import (
	"reflect"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
)

func TestSourcesAreRead(t *testing.T) {
	got := mustParse(t, "s.toml", `source = [
{ position = [1, 2], radius = 300 },
{ name = "pass", position = [3, 9, 4], radius = 900, heading = 45, angle = 60, state = "loaded", priority = -2, levels = [0, 3] },
{ position = [0, 0], shape = "box", size = [100, 2000], heading = 90 }]`).Sources
	want := []Source{
		{Name: "source 1", Centre: mgl64.Vec2{1, 2}, Radius: 300, Activated: true},
		{Name: "pass", Centre: mgl64.Vec2{3, 4}, Radius: 900, Heading: 45, Angle: 60, Priority: -2, Levels: []int{0, 3}},
		{Name: "source 3", Size: mgl64.Vec2{100, 2000}, Heading: 90, Activated: true},
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
	for keys, want := range map[string]string{
		"radius = 1":        "source.position: missing",
		"position = [0, 0]": "a disc needs",
		"position = [0, 0]\nradius = 1\nsize = [1, 1]":     "a box has a size",
		"position = [0, 0]\nradius = 1\nshape = 'sector'":  "source.angle: missing",
		"position = [0, 0]\nradius = 1\nstate = 'on'":      "use activated or loaded",
		"position = [0, 0]\nradius = 1\npriority = 0.5":    "not a whole number",
		"position = [0, 0]\nradius = 1\nlevels = []":       "list them",
		"position = [0, 0]\nradius = 1\nlevels = [0, 'a']": "s.toml:4: source.levels",
	} {
		if _, err := Parse("s.toml", []byte("[[source]]\n"+keys)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %q", keys, err, want)
		}
	}
}
