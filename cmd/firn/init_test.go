package main

import (
	"bytes"
	"encoding/binary"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/testfiles"
	"github.com/firn/firn/render/world"
)

func succeed(t *testing.T, args ...string) string {
	t.Helper()
	var stdout, stderr bytes.Buffer
	if status := run(t.Context(), args, &stdout, &stderr); status != 0 {
		t.Fatalf("%v: status %d: %s", args, status, &stderr)
	}
	return stdout.String()
}

func place(t *testing.T, name string) *world.World {
	t.Helper()
	sc, err := scene.Load(name)
	if err != nil {
		t.Fatal(err)
	}
	w, err := world.New(sc, sc.Settings)
	if err != nil {
		t.Fatal(err)
	}
	return w
}

// example matches the start of a line of TOML that is commented out.
var example = regexp.MustCompile(`(?m)^# (\[|\w+ = )`)

func TestInitShowsWhatTheBareFileDoes(t *testing.T) {
	hill := func(column, row int) float64 {
		return 30000 + 9000*math.Sin(float64(column)/9)*math.Cos(float64(row)/11)
	}
	survey := testfiles.TIFF{
		Width: 40, Height: 30, Value: func(column, row int) float64 { return hill(column, row) / 300 },
		Shorts:  map[uint16][]uint16{34735: {1, 1, 1, 2, 1024, 0, 1, 1, 3072, 0, 1, 31287}},
		Doubles: map[uint16][]float64{33550: {5, 5, 0}, 33922: {0, 0, 0, 166000, 353000, 0}},
	}.Write(t)
	var codes []byte
	for n := range 40 * 40 {
		codes = binary.LittleEndian.AppendUint16(codes, uint16(hill(n%40, n/40)))
	}
	raw, model := filepath.Join(t.TempDir(), "a \"game's\"\n#1.r16"), filepath.Join(t.TempDir(), "patch.glb")
	if err := os.WriteFile(raw, codes, 0o600); err != nil {
		t.Fatal(err)
	}
	succeed(t, "export", survey, "--area", "0,0,2", "--spacing", "1", "-o", model)

	for _, file := range []string{survey, raw, model} {
		text := succeed(t, "init", file)
		bare, started := place(t, file), place(t, sceneFile(t, text))
		a, b := bare.Camera, started.Camera
		same := a.Position.Sub(b.Position).Len() <= 0.05 && a.Forward.Sub(b.Forward).Len() <= 1e-3 && bare.Sky.Sun.Sub(started.Sky.Sun).Len() <= 1e-3
		if file != model && !same {
			t.Errorf("the camera is %v and the sun %v, and for the bare file %v and %v:\n%s", b, started.Sky.Sun, a, bare.Sky.Sun, text)
		}
		if len(started.Props) != len(bare.Props) || started.Sky.Cirrus != bare.Sky.Cirrus || file != model && len(started.Warnings) > 0 {
			t.Errorf("%d props, and warnings %q:\n%s", len(started.Props), started.Warnings, text)
		}
		if all := place(t, sceneFile(t, example.ReplaceAllString(text, "$1"))); len(all.Lamps) == 0 || !strings.Contains(strings.Join(all.RouteNames(), " "), "tour") {
			t.Errorf("the examples give %d lamps and the routes %v", len(all.Lamps), all.RouteNames())
		}
	}
}

func TestInitNamesTheFileFromTheScene(t *testing.T) {
	dir := t.TempDir()
	file := filepath.Join(dir, "dem", "valley.tif")
	for where, want := range map[string]string{dir: filepath.Join("dem", "valley.tif"), t.TempDir(): file} {
		out, err := os.Create(filepath.Join(where, "valley.toml"))
		if err != nil {
			t.Fatal(err)
		}
		if got, err := pathFrom(out, file); got != want || err != nil || out.Close() != nil {
			t.Errorf("a scene in %s names it %q, want %q: %v", where, got, want, err)
		}
	}
}
