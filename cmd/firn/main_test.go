package main

import (
	"bytes"
	"context"
	"encoding/json"
	"image"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/clitest"
)

const smallPlain = "terrain = { kind = 'flat', size = 200 }\n"

// sceneFile writes a scene into a folder of its own.
func sceneFile(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "site.toml")
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

// noDrivers points the Vulkan loader at a driver list that is not there.
func noDrivers(t *testing.T) []string {
	absent := filepath.Join(t.TempDir(), "absent.json")
	return []string{"VK_DRIVER_FILES=" + absent, "VK_ICD_FILENAMES=" + absent, "VK_ADD_DRIVER_FILES="}
}

// decodeRun runs firn, which must succeed, and decodes what it prints.
func decodeRun[T any](t *testing.T, env []string, args ...string) (result T) {
	t.Helper()
	stdout, stderr, status := clitest.RunWith(t, env, args...)
	if err := json.Unmarshal([]byte(stdout), &result); status != 0 || err != nil {
		t.Fatalf("firn %v: status %d, %v\n%s%s", args, status, err, stdout, stderr)
	}
	return result
}

func TestFlagBeatsEnvironmentBeatsScene(t *testing.T) {
	t.Setenv("FIRN_FOV", "20")
	t.Setenv("FIRN_SEED", "2")
	t.Setenv("FIRN_FPS", "")
	t.Setenv("FIRN_START", "nonsense that a flag hides")
	t.Setenv("FIRN_RESERVOIR_SCALE", "2")
	site := sceneFile(t, smallPlain+"render = { fov = 10, seed = 1, fps = 30, clay = true }")
	var warnings []string
	env := &environment{ctx: t.Context(), warn: func(message string) { warnings = append(warnings, message) }}
	root := &commands{}
	parser, err := newParser(env, root)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := parser.Parse([]string{
		"bench", "--fov", "40", "--accumulate", site, "--fov=30", "--start", "4", "--clay=false", "--camera", "-5,2,3", "--exposure", "-1",
	}); err != nil {
		t.Fatal(err)
	}
	_, got, err := root.Bench.open(env)
	if err != nil {
		t.Fatal(err)
	}
	want := scene.DefaultSettings()
	want.FOV, want.Seed, want.FPS, want.Start, want.Accumulate = 30, 2, 30, 4, true
	want.Camera.Value, want.Camera.Set = [3]float64{-5, 2, 3}, true
	want.Exposure, want.ReservoirScale, want.Validate, want.GPU = scene.Exposure{EV: -1}, 0.75, got.Validate, got.GPU
	if got != want {
		t.Errorf("\n got %+v\nwant %+v", got, want)
	}
	if len(warnings) != 1 || !strings.Contains(warnings[0], "using 0.75") {
		t.Errorf("warnings: %q", warnings)
	}
}

func TestEachFaultGivesOneMessage(t *testing.T) {
	site := sceneFile(t, smallPlain)
	out := filepath.Join(t.TempDir(), "out.png")
	for name, c := range map[string]struct {
		env, args []string
		status    int
		says      string
	}{
		"no Vulkan":         {noDrivers(t), []string{"capture", site, "-o", out}, 1, "mesa-vulkan-drivers"},
		"no Vulkan to list": {noDrivers(t), []string{"gpus"}, 1, "mesa-vulkan-drivers"},
		"unknown value":     {nil, []string{"capture", "-o", out, "--raster", "fast"}, 2, `--raster: "fast" is not a choice; use auto, compute or hardware`},
		"not a number":      {nil, []string{"bench", "--fov", "NaN"}, 2, "0.1 to 170"},
		"no value":          {nil, []string{"capture", "--size", "-o", out}, 2, "--size=WxH"},
		"bad variable":      {[]string{"FIRN_QUALITY=ultra"}, []string{"bench", site}, 2, "FIRN_QUALITY"},
		"unknown flag":      {nil, []string{"bench", "--snow-pth", "legacy"}, 2, "--snow-path"},
		"unknown command":   {nil, []string{"captur", "alpine"}, 2, `did you mean "capture"?`},
		"unknown route":     {nil, []string{"bench", site, "--route", "swim"}, 2, "still, walk"},
		"no frames":         {nil, []string{"bench", site, "--frames", "0"}, 2, "from 1 to"},
		"unknown plot":      {nil, []string{"bench", site, "--plot", "a.gif"}, 2, ".svg or .png"},
		"unwritable plot":   {nil, []string{"bench", site, "--plot", filepath.Join(site, "a.svg")}, 1, "a.svg"},
		"no point":          {nil, []string{"probe", site}, 2, "--at"},
		"bad point":         {nil, []string{"probe", site, "--at", "1,2,3"}, 2, "give X,Z"},
		"point outside":     {nil, []string{"probe", site, "--at", "0,101"}, 1, "-100.0 to 100.0"},
		"unknown scene":     {nil, []string{"bench", "vilage"}, 1, "alpine or village"},
		"unknown key":       {nil, []string{"capture", sceneFile(t, "[snow]\ndpeth = 1"), "-o", out}, 1, `site.toml:2: snow.dpeth: unknown key; did you mean "depth"?`},
		"broken scene":      {nil, []string{"capture", sceneFile(t, "\n\n[snow\n"), "-o", out}, 1, "site.toml:3: not valid TOML"},
		"missing terrain":   {nil, []string{"bench", sceneFile(t, "[terrain]\nfile = 'gone.tif'")}, 1, "site.toml:2: "},
	} {
		stdout, stderr, status := clitest.RunWith(t, c.env, c.args...)
		if status != c.status || stdout != "" || strings.Count(stderr, "\n") != 1 || !strings.HasPrefix(stderr, "firn: ") || !strings.Contains(stderr, c.says) {
			t.Errorf("%s: status %d, want %d and one line with %q; got\n%s%s", name, status, c.status, c.says, stdout, stderr)
		}
	}
}

func TestHelpListsEverySetting(t *testing.T) {
	stdout, _, status := clitest.Run(t, "capture", "--help")
	for _, setting := range scene.Declarations() {
		if status != 0 || !strings.Contains(stdout, "--"+setting.Name) {
			t.Errorf("status %d; is --%s listed?", status, setting.Name)
		}
	}
}

func TestInterruptIsAFailure(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	var stdout, stderr bytes.Buffer
	if status := run(ctx, []string{"bench", sceneFile(t, smallPlain)}, &stdout, &stderr); status != 1 || stderr.String() != "firn: interrupted\n" {
		t.Errorf("status %d: %s%s", status, &stdout, &stderr)
	}
}

func TestProbe(t *testing.T) {
	site := sceneFile(t, smallPlain+"snow = { depth = 0.4, relief = 0, fall = 0.2, wind = { speed = 0 } }")
	for depth, flags := range map[float64][]string{0.4: nil, 0.5: {"--start", "1800"}, 1.2: {"--snow-depth", "1", "--start=3600"}} {
		got := decodeRun[[]map[string]float64](t, noDrivers(t), slices.Concat([]string{"probe", site, "--json", "--at", "-3,4", "--at=5,-6"}, flags)...)
		if len(got) != 2 || len(got[0]) != 4 || got[0]["x"] != -3 || got[1]["z"] != -6 || got[1]["ground"] != 0 || math.Abs(got[1]["snow"]-depth) > 1e-6 {
			t.Errorf("%v: got %v, want a depth of %g", flags, got, depth)
		}
	}
	if table, _, _ := clitest.Run(t, "probe", site, "--at", "1,2"); strings.Join(strings.Fields(table), " ") != "x z ground snow 1.000 2.000 0.000 0.400" {
		t.Errorf("the table is\n%s", table)
	}
}

func TestInfoAndMeasureNeedNoVulkan(t *testing.T) {
	var file bytes.Buffer
	if err := png.Encode(&file, image.NewGray(image.Rect(0, 0, 8, 8))); err != nil {
		t.Fatal(err)
	}
	picture := filepath.Join(t.TempDir(), "a.png")
	if err := os.WriteFile(picture, file.Bytes(), 0o644); err != nil {
		t.Fatal(err)
	}
	for _, args := range [][]string{{"info", sceneFile(t, smallPlain), "--json"}, {"measure", "compare", picture, picture, "--json"}} {
		if got := decodeRun[map[string]json.RawMessage](t, noDrivers(t), args...); len(got) == 0 {
			t.Errorf("%v printed nothing", args)
		}
	}
}

func TestGpus(t *testing.T) {
	devices := decodeRun[[]listedDevice](t, nil, "gpus", "--json")
	if !slices.ContainsFunc(devices, func(d listedDevice) bool { return d.Usable && d.Name != "" }) {
		t.Errorf("no usable device in %+v", devices)
	}
	if text := describeDevices([]listedDevice{{Name: "old", Missing: []string{"Vulkan 1.3"}}}); !strings.Contains(text, "unusable: it lacks Vulkan 1.3") {
		t.Errorf("an unusable device is described as\n%s", text)
	}
}
