// Package starter writes a commented scene file around an elevation model or a
// glTF model. The scene shows what the bare file does, and has the keys that
// people change first.
package starter

import (
	_ "embed"
	"fmt"
	"io"
	"math"
	"path/filepath"
	"strconv"
	"strings"
	"text/template"
	"unicode"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/assets/dem"
	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/geo"
	"github.com/firn/firn/internal/gltf"
	"github.com/firn/firn/render/world"
)

//go:embed scene.tmpl
var text string

func execute[T terrain | model](w io.Writer, name string, values T) error {
	scenes, err := template.New("").Funcs(template.FuncMap{"round": round, "quote": quote, "size": size}).Parse(text)
	if err != nil {
		return err
	}
	return scenes.ExecuteTemplate(w, name, values)
}

func round(v float64, places int) string {
	return strconv.FormatFloat(mgl64.Round(v, places)+0, 'f', -1, 64)
}

func size(v mgl64.Vec3) string { return fmt.Sprintf("%.4g × %.4g × %.4g", v[0], v[1], v[2]) }

// quote makes a path a TOML string. Scenes take all escapes in it but \u for Windows' separators.
func quote(path string) string {
	var quoted strings.Builder
	for _, r := range filepath.ToSlash(path) {
		if r == '"' || r == '\\' || unicode.IsControl(r) {
			fmt.Fprintf(&quoted, `\u%04X`, r)
		} else {
			quoted.WriteRune(r)
		}
	}
	return `"` + quoted.String() + `"`
}

// common is what both kinds of scene tell.
type common struct {
	Files  []string
	Snow   scene.Snow
	Cirrus float64
	Dusk   string
	X, Z   int // a place in view, for the examples
}

func commonOf(sc *scene.Scene, files ...string) common {
	return common{Files: files, Snow: sc.Snow, Cirrus: sc.Sky.Cirrus, Dusk: "2026-01-15T17:00:00"}
}

type terrain struct {
	common
	Width, Height int
	Cell          float64
	Lo, Hi        mgl64.Vec3
	Guess         dem.Guess
	SnowLine      float64

	Undeclared, Located bool
	Lat, Lon            float64
	Azimuth, Elevation  float64

	Eye, Target    mgl64.Vec3
	Above          float64
	CabinX, Radius int
}

// Terrain writes out the scene of bare elevation files, with the camera and the sun
// that its world chose. It names the files as written.
func Terrain(out io.Writer, sc *scene.Scene, w *world.World, written []string) error {
	src := w.Terrain()
	t := terrain{common: commonOf(sc, written...), Guess: dem.Guessed(src), Eye: w.Camera.Position}
	t.Width, t.Height = src.Size()
	t.Cell, _ = src.Cell()
	t.Lo, t.Hi = w.Field.Bounds()
	t.SnowLine = t.Lo.Y() + (t.Hi.Y()-t.Lo.Y())/4
	t.Undeclared = src.Placement().DX != 0 && src.Placement().System == nil
	if t.Lat, t.Lon, t.Located = src.Location(); t.Lat < 0 {
		t.Dusk = "2026-07-15T17:30:00"
	}
	t.Azimuth, t.Elevation = geo.Angles(w.Sky.Sun)
	t.Azimuth = math.Mod(t.Azimuth-w.Map().North()+360, 360)

	reach := min(t.Hi.X(), t.Hi.Z())
	t.Above = t.Eye.Y() - w.Field.Surface(t.Eye.X(), t.Eye.Z(), 0)
	t.Target = t.Eye.Add(w.Camera.Forward.Mul(max(reach, 100)))
	ahead := t.Eye.Add(w.Camera.Forward.Mul(min(40+3*t.Above, reach/2)))
	t.X, t.Z = int(mgl64.Clamp(ahead.X(), 0.9*t.Lo.X(), 0.9*t.Hi.X())), int(mgl64.Clamp(ahead.Z(), 0.9*t.Lo.Z(), 0.9*t.Hi.Z()))
	const besideLamp = 10 // metres
	t.CabinX, t.Radius = t.X-int(math.Copysign(besideLamp, float64(t.X))), int(math.Ceil(min(reach/2, 500)))
	return execute(out, "terrain", t)
}

type model struct {
	common
	Triangles, Lights int
	Size              mgl64.Vec3
	Scale             float64
	Ground            int
}

// Model writes out the scene of a bare glTF model, which it names as written.
func Model(out io.Writer, sc *scene.Scene, written string, warn func(string)) error {
	read, err := gltf.Read(sc.Props[0].File)
	if err != nil {
		return err
	}
	for _, warning := range read.Warnings {
		warn(warning)
	}
	m := model{common: commonOf(sc, written), Triangles: read.Triangles, Lights: len(read.Lights), Ground: int(sc.Terrain.Size)}
	m.Size = read.Bounds.Max.Sub(read.Bounds.Min)
	m.Scale, _ = strconv.ParseFloat(strconv.FormatFloat(read.Scale(), 'g', 3, 64), 64) // it was just formatted
	m.X, m.Z = 3, int(math.Ceil(m.Scale*max(m.Size[0], m.Size[1], m.Size[2])))+5
	return execute(out, "model", m)
}
