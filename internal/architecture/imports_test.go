package architecture

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// layer is a package's height. Imports run downwards only.
type layer int

const (
	leaf layer = iota
	assets
	field
	streaming
	world // the top of the CPU side
	device
	frame
	pass
	renderer
	command
	program
	testHelper
)

// layers places each package. One that is not named goes with its parent folder.
var layers = map[string]layer{
	"cmd": program, "examples": program, "tools": program, "shaders/gen": program,

	"internal/walk": command, "internal/capture": command, "internal/bench": command,
	"internal/measure": command, "internal/export": command, "internal/window": command,
	"internal/starter": command,

	"render": renderer,

	"snowmesh": pass, "reservoir": pass, "internal/props": pass, "internal/bodies": pass,
	"internal/raster": pass, "internal/sky": pass, "internal/shade": pass, "internal/post": pass,
	"internal/overlay": pass, "internal/reference": pass, "internal/flakes": pass, "internal/rates": pass,

	"internal/frame": frame,
	"internal/gpu":   device, "shaders": device,

	"render/world": world, "render/canvas": world, "internal/collide": world,
	"render/queue": streaming, "snowmesh/stream": streaming,
	"snowmesh/field": field, "internal/vantage": field, "internal/scatter": field,
	"internal/assembly": field, "internal/simplify": field,
	"internal/pyramid": assets, "snowmesh/edit": assets, "assets": assets,
	"internal/mesh": assets, "internal/gltf": assets, "internal/geotiff": assets, "internal/gpx": assets,
	"internal/output": leaf, "internal/geo": leaf, "internal/heightmap": leaf, "internal/memo": leaf, "internal/suggest": leaf,
	"internal/calc": leaf, "internal/parallel": leaf,

	"internal/architecture": testHelper, "internal/clitest": testHelper,
	"internal/testfiles": testHelper, "internal/gpu/gputest": testHelper,
}

// place returns a package's layer, and the entry of layers that gives it.
func place(name string) (l layer, entry string, ok bool) {
	for entry = name; entry != "."; entry = path.Dir(entry) {
		if l, ok = layers[entry]; ok {
			// By convention, a package named like "gputest" serves tests.
			if strings.HasSuffix(name, "test") {
				l = testHelper
			}
			return l, entry, true
		}
	}
	return 0, "", false
}

func checkImport(from, to string) error {
	fromLayer, fromEntry, _ := place(from)
	toLayer, toEntry, _ := place(to)
	switch {
	case toLayer > fromLayer:
		return fmt.Errorf("%s imports %s, which is above it", from, to)
	case fromEntry == toEntry:
		return nil
	case fromLayer == pass && toLayer == pass:
		return fmt.Errorf("%s imports %s; passes meet only through render and internal/frame", from, to)
	case fromLayer == toLayer && (fromLayer == device || fromLayer == streaming):
		return fmt.Errorf("%s imports %s, which stands beside it", from, to)
	}
	return nil
}

func TestImportsRunOneWay(t *testing.T) {
	for _, p := range list(t, "./...") {
		if _, _, ok := place(p.name()); !ok {
			t.Errorf("%s has no layer; add it to the table in this file", p.name())
			continue
		}
		for _, imported := range p.Imports {
			if to, ours := strings.CutPrefix(imported, module); ours {
				if err := checkImport(p.name(), to); err != nil {
					t.Error(err)
				}
			}
		}
	}
}

func TestWrongImportsAreSeen(t *testing.T) {
	for _, edge := range [][2]string{
		{"internal/sky", "internal/post"},
		{"reservoir", "snowmesh"},
		{"internal/frame", "internal/sky"},
		{"internal/gpu", "shaders"},
		{"render", "internal/window"},
		{"render/world", "internal/gpu"},
		{"snowmesh/field", "snowmesh"},
		{"assets/scene", "snowmesh/field"},
		{"cmd/firn", "internal/gpu/gputest"},
	} {
		if checkImport(edge[0], edge[1]) == nil {
			t.Errorf("%s may import %s", edge[0], edge[1])
		}
	}
}

func TestOnePackageSeesEachLibrary(t *testing.T) {
	for owner, use := range map[string]*regexp.Regexp{
		"internal/gpu":    regexp.MustCompile(`#\s*include\s*[<"]vulkan/|"[\w.]+\.\w+/[\w/-]*vulkan[\w/-]*"`),
		"internal/window": regexp.MustCompile(`#\s*include\s*[<"]GLFW/|"github\.com/go-gl/glfw/`),
	} {
		var users []string
		for _, p := range list(t, "./...") {
			if anyFileMatches(t, p, use) {
				users = append(users, p.name())
			}
		}
		if !slices.Equal(users, []string{owner}) {
			t.Errorf("%s alone should match %s; these do: %v", owner, use, users)
		}
	}
}

func anyFileMatches(t *testing.T, p listed, pattern *regexp.Regexp) bool {
	t.Helper()
	return slices.ContainsFunc(slices.Concat(p.GoFiles, p.CgoFiles, p.CFiles, p.HFiles), func(file string) bool {
		text, err := os.ReadFile(filepath.Join(p.Dir, file))
		if err != nil {
			t.Fatal(err)
		}
		return pattern.Match(text)
	})
}

func TestCPUSideBuildsWithoutCgo(t *testing.T) {
	args := []string{"build"}
	for _, p := range list(t, "./...") {
		if l, _, ok := place(p.name()); ok && l <= world {
			args = append(args, p.ImportPath)
		}
	}
	goCommand(t, "0", args...)
}

func TestNowindowLeavesOutGLFW(t *testing.T) {
	for _, p := range list(t, "-tags", "nowindow", "-deps", "./cmd/firn") {
		if strings.Contains(p.ImportPath, "glfw") {
			t.Errorf("a nowindow build links %s", p.ImportPath)
		}
	}
}
