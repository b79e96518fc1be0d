package walk

import (
	"math"
	"os"
	"strings"
	"testing"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/testfiles"
	"github.com/firn/firn/render/world"
)

// newDropRig is a rig in a folder of files to drop. The hill is 320 m wide, at 47° N, 9° E.
func newDropRig(t *testing.T) *rig {
	t.Chdir(t.TempDir())
	hill := testfiles.TIFF{Width: 32, Height: 32, Value: func(column, _ int) float64 { return 2000 + float64(column) }}
	for name, text := range map[string]string{
		"hill.tif":  string(hill.Placed(32632, 499840, 5205324, 10).Bytes()),
		"cut.tif":   string(hill.Bytes()[:100]),
		"east.gpx":  testfiles.GPX([][2]float64{{47, 9}, {47, 9.001}}),
		"far.gpx":   testfiles.GPX([][2]float64{{40, 9}, {40, 9.001}}),
		"yard.toml": strings.Replace(plain, "[0.0, 0.0]", "[30.0, 40.0]", 1),
		"deep.toml": strings.Replace(plain, "0.5", "5", 1),
		"typo.toml": "[snow]\ndpeth = 1",
		"notes.doc": "",
	} {
		must(t, os.WriteFile(name, []byte(text), 0o600))
	}
	r := newRig(t, plain)
	r.Open = func(name string) Loader {
		return func() (*world.World, scene.Settings, error) {
			sc, err := scene.Load(name)
			if err != nil {
				return nil, scene.Settings{}, err
			}
			w, err := world.New(sc, sc.Settings)
			return w, sc.Settings, err
		}
	}
	return r
}

func (r *rig) drop(paths ...string) {
	r.in.Dropped = paths
	r.settle()
}

func TestDroppedFilesOpen(t *testing.T) {
	r := newDropRig(t)
	r.tap('W')
	if r.drop("yard.toml"); r.pilot.position.X() != 30 || !strings.Contains(r.title(), "yard.toml") || r.world != r.site.world {
		t.Errorf("the scene left the camera at %v, under the title %q", r.pilot.position, r.title())
	}
	if r.drop("notes.doc", "hill.tif"); r.pilot.position.Y() < 2000 || !strings.Contains(r.captureCommand(), "capture hill.tif") {
		t.Errorf("the terrain left the camera at %v, to be captured by %s", r.pilot.position, r.captureCommand())
	}
	onTheRoute := func(after string) {
		t.Helper()
		before := r.pilot.position
		r.tap()
		if p := r.pilot.position; math.Hypot(p.X(), p.Z()) > 2 || math.Abs(p.X()-before.X()-0.14) > 1e-3 || !strings.Contains(r.title(), "route east.gpx") {
			t.Errorf("after %s the camera went from %v to %v, under the title %q", after, before, p, r.title())
		}
	}
	hill := r.site.world
	if r.drop("east.gpx"); r.site.world != hill {
		t.Error("a route replaced the world")
	}
	onTheRoute("a route")
	r.wantsReload = true
	r.settle()
	onTheRoute("a reload")
	r.drop("yard.toml")
	r.drop("east.gpx", "hill.tif")
	onTheRoute("a terrain with its route")
}

func TestAFailedDropLeavesTheOldScene(t *testing.T) {
	r := newDropRig(t)
	r.drop("hill.tif")
	r.tap('W')
	hill, place := r.site.world, r.pilot.position
	for name, want := range map[string]string{
		"cut.tif": "download or export it again", "typo.toml": "typo.toml:2", "far.gpx": "outside the terrain",
		"notes.doc": "kind of file", "deep.toml": "too deep",
	} {
		r.drop(name)
		r.tap()
		if !r.shows("fault") || !strings.Contains(r.fault.why, want) || !strings.Contains(r.fault.what, name) {
			t.Errorf("%s: the fault is %+v, want %q", name, r.fault, want)
		}
		if r.site.world != hill || r.world != hill || r.pilot.position != place || r.Scene != "hill.tif" {
			t.Errorf("%s disturbed the scene", name)
		}
	}
}

func TestADropDoesNotOverwriteTheOldScenesSave(t *testing.T) {
	r := newDropRig(t)
	r.Save = "mine.save"
	old := r.site.world
	r.drop("hill.tif")
	must(t, r.leave())
	save, err := world.ReadSave("mine.save")
	must(t, err)
	if _, err := world.Resume(old, save); err != nil {
		t.Errorf("the save no longer fits its scene: %v", err)
	}
}

func TestSortingADrop(t *testing.T) {
	for paths, want := range map[string]drop{
		"a.prj a.asc b.gpx":     {scene: "a.asc", route: "b.gpx"},
		"a.tif s.TOML b.gpx":    {scene: "s.TOML"},
		"wall.png m.bin m.gltf": {scene: "m.gltf"},
		"a.hgt b.hgt":           {scene: "a.hgt", note: "only a.hgt was opened; to join tiles, drop their folder"},
	} {
		if got := sortDrop(strings.Fields(paths)); got != want {
			t.Errorf("%s: got %+v, want %+v", paths, got, want)
		}
	}
}
