package scene

import (
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/assets"
	"github.com/firn/firn/assets/dem"
	"github.com/firn/firn/internal/gltf"
	"github.com/firn/firn/internal/gpx"
	"github.com/firn/firn/internal/suggest"
)

// Default is the built-in scene that commands open when given none.
const Default = "village"

// maxFileBytes keeps a large file of another kind from being read whole as a scene.
const maxFileBytes = 64 << 20

// bareCirrus keeps the sky over a bare file from being empty.
const bareCirrus = 0.4

// bareGround is the side of the flat ground under a bare model, in metres. It holds the widest.
const bareGround = 40000

// ErrUnknown is wrapped by Load's error when a name is neither a built-in scene nor a file.
var ErrUnknown = errors.New("no such scene or file")

// Load reads a built-in scene or a .toml scene file, or makes a scene of a bare elevation
// file or glTF model. The empty name means Default.
func Load(name string) (*Scene, error) {
	if name == "" {
		name = Default
	}
	if text, ok := assets.Scene(name); ok {
		return Parse(name, text)
	}
	remedy := fmt.Sprintf("give a built-in scene (%s), a .toml scene file, an elevation model or a glTF model", suggest.OneOf(assets.SceneNames()))
	_, err := os.Stat(name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("%s: %w; %s", name, ErrUnknown, remedy)
	case err != nil:
		return nil, err
	case gltf.IsFile(name):
		sc := blank(name)
		sc.Props = []Prop{{File: name, Bare: true, Scale: mgl64.Vec3{1, 1, 1}, Brightness: 1}}
		sc.Terrain.Size, sc.Sky.Cirrus = bareGround, bareCirrus
		return sc, nil
	case dem.IsFile(name):
		sc := blank(name)
		sc.Terrain.File, sc.Sky.Cirrus = name, bareCirrus
		return sc, nil
	case gpx.IsFile(name):
		return nil, fmt.Errorf("%s is a route, which needs a terrain under it; name an elevation model, and add --route %s", name, suggest.Path(name))
	case !strings.EqualFold(filepath.Ext(name), ".toml"):
		return nil, fmt.Errorf("%s: this version does not read this kind of file; %s", name, remedy)
	}
	text, err := readFile(name)
	if err != nil {
		return nil, err
	}
	sc, err := Parse(name, text)
	if err != nil {
		return nil, err
	}
	sc.File = name
	if len(text) == 0 {
		sc.Warnings = append(sc.Warnings, name+" is empty, so the scene is flat ground under snow")
	}
	return sc, nil
}

func readFile(name string) ([]byte, error) {
	switch stat, err := os.Stat(name); {
	case err != nil:
		return nil, err
	case !stat.Mode().IsRegular():
		return nil, fmt.Errorf("%s is not a regular file; name a scene file", name)
	case stat.Size() > maxFileBytes:
		return nil, fmt.Errorf("%s is over %d MiB, which is the limit for a scene file; check that it is the file you meant", name, maxFileBytes>>20)
	}
	return os.ReadFile(name)
}

// Parse reads the text of a scene file. Name appears in errors, which are of type *Error, and
// paths in the scene are relative to its folder.
func Parse(name string, data []byte) (*Scene, error) {
	root, err := parseTree(name, data)
	if err != nil {
		return nil, err
	}
	d := &decoder{scene: blank(name)}
	d.document(d.table(root, ""))
	if d.err != nil {
		return nil, d.err
	}
	return d.scene, nil
}

// blank returns the scene that an empty file describes.
func blank(name string) *Scene {
	return &Scene{
		Name:     name,
		Settings: DefaultSettings(),
		Terrain:  Terrain{Seed: 1, Size: dem.DefaultSize},
		Snow:     Snow{Depth: 0.4, Relief: 1, WindFrom: 270, WindSpeed: 6, Line: math.Inf(-1)},
	}
}
