package scene

import (
	"errors"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl64"
	"golang.org/x/text/encoding/unicode"
)

const sample = `version = 1
[render]
size = [320, 180]
spatial-budget = 1
camera = [-5, 2.5, 3]
clay = true
debug = 19
[terrain]
file = "dem/tile.tif"
cell = 5
[snow]
depth = 1
wind.speed = 0
line = 1_200
fall = -2.5e-1
[sky]
time = 2026-01-15T16:40:00+01:00
location = [47.1, 10.2]
[camera]
position = [0, 40]
look_at = { x = 1, z = 2, above = 3, base = [4, 5] }
[[lamp]]
position = [2, 3.5, -4]
lumens = 1000
radius = 0.05
[[body]]
shape = "sphere"
size = 2
luminance = 9
route = "loop"
[body.position]
z = -6
[[lamp]]
along = "loop"
spacing = 30
offset = -12
above = 14
color = [1, 0.5, 0]
[[route]]
name = "loop"
points = [
  [0, 0],
  [30, 7, 0],
]
dwell = 0.5
`

func mustParse(t *testing.T, name, text string) *Scene {
	t.Helper()
	sc, err := Parse(name, []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return sc
}

func TestSample(t *testing.T) {
	settings := DefaultSettings()
	settings.Size, settings.SpatialBudget, settings.Clay, settings.Debug = Size{320, 180}, 1, true, ViewDisocclusion
	settings.Camera = Some(mgl64.Vec3{-5, 2.5, 3})
	points := []Position{{Line: 42}, {X: 30, Y: 7, Level: Absolute, Line: 43}}
	lumens := 1000.0
	want := &Scene{
		Name: "site/s.toml", Settings: settings,
		Terrain: Terrain{File: filepath.FromSlash("site/dem/tile.tif"), Cell: 5, Seed: 1, Size: 16000, Line: 9},
		Snow:    Snow{Depth: 1, Relief: 1, WindFrom: 270, Line: 1200, Fall: -0.25},
		Sky:     Sky{Time: Some(Time{Clock: time.Date(2026, 1, 15, 15, 40, 0, 0, time.UTC)}), Location: Some(mgl64.Vec2{47.1, 10.2})},
		Camera: Camera{
			Position: Some(Position{Z: 40, Line: 20}),
			LookAt:   Some(Position{X: 1, Y: 3, Z: 2, Level: AboveSurface, Base: Some(mgl64.Vec2{4, 5}), Line: 21}),
		},
		Lamps: []Lamp{
			{Position: Position{X: 2, Y: 3.5, Z: -4, Level: Absolute, Line: 23}, Candela: lumens / (4 * math.Pi), Colors: []mgl64.Vec3{white}, Radius: 0.05},
			{Position: Position{Line: 33}, Along: points, Spacing: 30, Offsets: []float64{-12}, Above: 14, Candela: 100, Colors: []mgl64.Vec3{{1, 0.5, 0}}},
		},
		Bodies: []Body{{Shape: ShapeSphere, Position: Position{Z: -6, Line: 31}, Size: mgl64.Vec3{2, 2, 2}, Color: white, Luminance: 9, Route: "loop", Class: "lamp"}},
		Routes: []Route{{Name: "loop", Points: points, Speed: WalkingSpeed, Dwell: 0.5, Width: 2}},
	}
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(sample)
	if err != nil {
		t.Fatal(err)
	}
	for name, text := range map[string]string{
		"plain": sample, "BOM": "\ufeff" + sample, "UTF-16": wide,
		"CRLF":                strings.ReplaceAll(sample, "\n", "\r\n"),
		"single backslashes":  strings.Replace(sample, "dem/tile", `.\dem\tile`, 1),
		"escaped backslashes": strings.Replace(sample, "dem/tile", `dem\\tile`, 1),
		"literal string":      strings.Replace(sample, `"dem/tile.tif"`, `'dem\tile.tif'`, 1),
		"quoted time":         strings.Replace(sample, "2026-01-15T16:40:00+01:00", `"2026-01-15 15:40Z"`, 1),
	} {
		if got := mustParse(t, want.Name, text); !reflect.DeepEqual(got, want) {
			t.Errorf("%s:\n got %+v\nwant %+v", name, got, want)
		}
	}
}

func TestErrorsGiveLineAndRemedy(t *testing.T) {
	for _, c := range []struct {
		text string
		line int
		says string
	}{
		{"[snow]\n\ndpeth = 1", 3, `snow.dpeth: unknown key; did you mean "depth"?`},
		{"[snow]\nwind = { form = 3 }", 2, `snow.wind.form: unknown key; did you mean "from"?`},
		{"[snow]\ntemperature = 1", 2, "depth, relief, wind, line or fall"},
		{"\n[[lamps]]", 2, `did you mean "lamp"?`},
		{"[render]\nsnow_path = 'legacy'", 2, `did you mean "snow-path"?`},
		{"[render]\nfov = nan", 2, "0.1 to 170"},
		{"[snow]\ndepth = -1", 2, "-1 is not a number from 0 to 100"},
		{"[snow]\ndepth = inf", 2, "0 to 100"},
		{"[snow]\ndepth = '1'", 2, `the text "1" is not a number`},
		{"[snow]\ndepth = 0,4", 2, "decimals with a point"},
		{"[snow]\ndepth = 1\ndepth = 2", 3, "not valid TOML"},
		{"[snow]\nwind = 3", 2, "{ key = value"},
		{"[snow]\nwind = [270, 3]", 2, "{ key = value"},
		{"[[body]]\nclass = 'caf\xe9'", 2, "save the file as UTF-8"},
		{"[sky]\nmodel = “none”", 2, "curly quotes"},
		{"[[snow]]", 1, "write [snow]"},
		{"[lamp]\ncandela = 1", 1, "write [[lamp]]"},
		{"version = 2\nfuture = 1", 1, "reads version 1"},
		{"[sky]\nmodel = 'blue'", 2, "atmosphere, uniform or none"},
		{"[sky]\nluminance = 5", 2, `model = "uniform"`},
		{"[sky]\nsun = [10, 100]", 2, "-90 to 90"},
		{"[sky]\nmoon = 'full'", 2, `lit share] or "none"`},
		{"[sky]\nmoon = [10, 20, 50]", 2, "0 to 1"},
		{"[sky]\ntime = 2026-01-15", 2, "date and time"},
		{"[terrain]\nfile = 'a.tif'\nkind = 'flat'", 3, "remove it or terrain.file"},
		{"[terrain]\nkind = 'alpine'\nseed = 1.5", 3, "whole number"},
		{"[[lamp]]\n[[lamp]]\nposition = [1]", 3, "[x, y, z], [x, z]"},
		{"[[lamp]]\nlumens = 1\ncandela = 1", 3, "not both"},
		{"[[lamp]]\nspacing = 1", 2, "give along"},
		{"[[lamp]]\nalong = [[0, 0], [1, 1]]\nspacing = 0", 3, "0.001 to"},
		{"[[body]]\ncolor = [255, 0, 0]", 2, "0 to 1"},
		{"[[body]]\nroute = 'b'\n[[route]]\nname = 'a'\npoints = [[0, 0]]", 2, "or use a"},
		{"\n[[route]]\nname = 'a'", 2, "route.points: missing"},
		{"[[route]]\nname = 'a'\npoints = [\n[0, 0],\n[1, true],\n]", 5, "true is not a number"},
		{"[[route]]\nname = 'a'\npoints = [[0, 0]]\n[[route]]\nname = 'a'\npoints = [[0, 0]]", 5, "rename"},
		{"[[party]]", 1, "party.route: missing"},
		{"[[lamp]]\nalong = 'piste.gpx'", 2, "piste.gpx: no such file"},
		{"[camera]\nposition = { lat = 47, lon = 10 }", 2, "no place on Earth"},
	} {
		_, err := Parse("s.toml", []byte(c.text))
		fault, ok := errors.AsType[*Error](err)
		if !ok || fault.File != "s.toml" || fault.Line != c.line || !strings.Contains(err.Error(), c.says) {
			t.Errorf("%q: got %v, want line %d and %q", c.text, err, c.line, c.says)
		}
	}
}

func TestLoad(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, name := range []string{"empty.TOML", "ground.tif", "notes.doc"} {
		if err := os.WriteFile(name, nil, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	for name, ok := range map[string]func(*Scene) bool{
		"": func(sc *Scene) bool { return sc.Name == "village" && sc.File == "" && len(sc.Bodies) > 0 },
		"empty.TOML": func(sc *Scene) bool {
			return sc.File == "empty.TOML" && sc.Terrain.Kind == TerrainFlat && len(sc.Warnings) == 1
		},
		"ground.tif": func(sc *Scene) bool { return sc.Terrain.File == "ground.tif" && sc.Snow.Depth > 0 },
	} {
		if sc, err := Load(name); err != nil || !ok(sc) {
			t.Errorf("%q was not read as it should be: %v", name, err)
		}
	}
	for _, name := range []string{"vilage", "gone.toml", "notes.doc"} {
		if _, err := Load(name); err == nil || !strings.Contains(err.Error(), "alpine or village") {
			t.Errorf("%q: got %v", name, err)
		}
	}
}

func TestBlackBody(t *testing.T) {
	// CIE illuminant A is a black body at 2856 K, with x = 0.4476 and y = 0.4074.
	if got := blackBody(2856); !(got.Sub(mgl64.Vec3{1.845, 0.826, 0.233}).Len() <= 0.01) {
		t.Errorf("2856 K is %v", got)
	}
	if got := blackBody(6500); !(got.Sub(white).Len() <= 0.06) {
		t.Errorf("6500 K is %v", got)
	}
	if got := blackBody(temperatures.lo); !(min(got[0], got[1], got[2]) >= 0) {
		t.Errorf("the coolest is %v", got)
	}
}

func TestExamplesInTheDocs(t *testing.T) {
	page, err := os.ReadFile("../../docs/scenes.md")
	if err != nil {
		t.Fatal(err)
	}
	examples := regexp.MustCompile("(?s)```toml\n(.*?)```").FindAllSubmatch(page, -1)
	if len(examples) == 0 {
		t.Fatal("the page has no example")
	}
	for _, example := range examples {
		mustParse(t, "example.toml", string(example[1]))
	}
}
