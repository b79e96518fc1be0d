package capture_test

import (
	"encoding/binary"
	"encoding/json"
	"image"
	"image/png"
	"io/fs"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/firn/firn/internal/capture/manifest"
	"github.com/firn/firn/internal/clitest"
)

// yard has a body that moves, lamps and a low sun.
const yard = `
[render]
size = "64x36"
quality = "low"
fps = 10
snow-budget = 6 # few tiles are quick to draw in software

[terrain]
kind = "flat"
size = 16.0

[snow]
depth = 0.3

[sky]
sun = [250.0, 2.0]

[camera]
position = [0.0, 3.0, 6.0]
look_at = [0.0, 0.5, -2.0]

[[lamp]]
position = [2.0, 3.0, -1.0]
candela = 9000.0

[[lamp]]
position = [-3.0, 2.0, 1.0]
candela = 4000.0
color = [1.0, 0.6, 0.3]

[[body]]
position = [-2.0, 1.5, -2.0]
size = [2.5, 3.0, 2.5]
color = [0.8, 0.1, 0.1]
route = "across"

[[route]]
name = "across"
points = [[-2.0, 1.5, -2.0], [7.0, 1.5, -2.0]]
speed = 2.0
`

// snowyYard has all that could make a frame depend on how a run was split. Its
// snow falls fast, which makes a frame seven times as slow in software.
var snowyYard = strings.Replace(yard, "[snow]", "[snow]\nfall = 7.2", 1)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func save(t *testing.T, name, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	must(t, os.WriteFile(path, []byte(text), 0o666))
	return path
}

func read(t *testing.T, path ...string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	must(t, err)
	return data
}

// firn runs a command that must succeed, and gives what it printed.
func firn(t *testing.T, args ...string) string {
	t.Helper()
	stdout, stderr, status := clitest.Run(t, args...)
	if status != 0 {
		t.Fatalf("firn %q: status %d\n%s", args, status, stderr)
	}
	return stdout
}

// refused runs a command that must fail with one line that holds want.
func refused(t *testing.T, wantStatus int, want string, args ...string) {
	t.Helper()
	_, stderr, status := clitest.Run(t, args...)
	if status != wantStatus || !strings.Contains(stderr, want) || strings.Count(stderr, "\n") != 1 {
		t.Errorf("firn %q: status %d and %q, want %d and one line with %q", args, status, stderr, wantStatus, want)
	}
}

func wantText(t *testing.T, got, want string) {
	t.Helper()
	if !strings.Contains(got, want) {
		t.Errorf("%q is not in %q", want, got)
	}
}

// hashes maps every file under dir, hidden ones too, to its hash.
func hashes(t *testing.T, dir string) map[string]string {
	t.Helper()
	files := map[string]string{}
	must(t, fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[path] = manifest.Hash(read(t, dir, path))
		}
		return err
	}))
	return files
}

func wantSameFiles(t *testing.T, got, want map[string]string) {
	t.Helper()
	all := maps.Clone(want)
	maps.Copy(all, got)
	differing := slices.DeleteFunc(slices.Sorted(maps.Keys(all)), func(path string) bool { return got[path] == want[path] })
	if len(differing) > 0 {
		t.Errorf("%d of %d files differ, are missing or are extra: %q", len(differing), len(all), differing[:min(12, len(differing))])
	}
}

func readManifest(t *testing.T, dir string) *manifest.Manifest {
	t.Helper()
	m, err := manifest.Read(filepath.Join(dir, manifest.Name))
	must(t, err)
	return m
}

func readPNG(t *testing.T, path ...string) image.Image {
	t.Helper()
	img, err := png.Decode(strings.NewReader(string(read(t, path...))))
	must(t, err)
	return img
}

func readNPY(t *testing.T, path ...string) []float64 {
	t.Helper()
	data := read(t, path...)
	var values []float64
	for word := range slices.Chunk(data[10+binary.LittleEndian.Uint16(data[8:]):], 4) {
		values = append(values, float64(math.Float32frombits(binary.LittleEndian.Uint32(word))))
	}
	return values
}

// camera is camera.json as a user's script would read it.
type camera struct {
	Frame, Width, Height int
	Time                 float64
	Intrinsics           struct{ FX, FY, CX, CY float64 }
	Pose                 struct {
		WorldFromCamera [4][4]float64 `json:"world_from_camera"`
	}
	EarthRadius float64 `json:"earth_radius"`
	DepthScale  float64 `json:"depth_scale"`
}

func readCamera(t *testing.T, path ...string) (c camera) {
	t.Helper()
	must(t, json.Unmarshal(read(t, path...), &c))
	return c
}
