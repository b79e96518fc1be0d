package world

import (
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/calc"
	"github.com/firn/firn/internal/mesh"
	"github.com/firn/firn/internal/testfiles"
)

// crate writes a box with a spot at its file's origin, which points along -Z.
func crate(t *testing.T, low, high [3]float32, nodes string) string {
	g := &testfiles.GLTF{}
	return g.Write(t, `"materials":[{}],"meshes":[{"primitives":[`+g.Box(low, high, 0)+`]}],"extensions":{"KHR_lights_punctual":{"lights":[
		{"type":"spot","intensity":7,"range":5}]}},"nodes":[{"extensions":{"KHR_lights_punctual":{"light":0}}},`+nodes+`]`)
}

// extent is the box around the props' triangles, without their snow.
func extent(w *World) mesh.Box {
	box := mesh.NoBox()
	for _, p := range w.Props {
		m := mesh.Of(w)[p.Model]
		for _, t := range m.LODs[0].Triangles {
			for _, corner := range t.Corners {
				if at := p.FromModel(calc.Widen(m.LODs[0].Vertices[corner].Position)); !m.Materials[t.Material].Snow {
					box = box.Union(mesh.Box{Min: at, Max: at})
				}
			}
		}
	}
	return box
}

func TestFilesStandWhereTheyArePut(t *testing.T) {
	type corner = [3]float32
	for name, c := range map[string]struct {
		low, high corner
		keys      string
		want      mesh.Box
	}{
		"by the origin, with foundations": {corner{1, -0.2, 0}, corner{2, 1, 2}, "position = [10, 20]\nyaw = 90", mesh.Box{Min: vec{8, -0.2, 21}, Max: vec{10, 1, 22}}},
		"not half buried":                 {corner{-1, -1, -1}, corner{1, 1, 1}, "height = 1", mesh.Box{Min: vec{-0.5, 0, -0.5}, Max: vec{0.5, 1, 0.5}}},
		"exactly, at an elevation":        {corner{-1, -1, -1}, corner{1, 1, 1}, "position = [0, 5, 0]\nscale = [1, 2, -1]", mesh.Box{Min: vec{-1, 3, -1}, Max: vec{1, 7, 1}}},
		"a roof in the air":               {corner{0, 3, 0}, corner{1, 4, 1}, "", mesh.Box{Min: vec{0, 3, 0}, Max: vec{1, 4, 1}}},
		"from centimetres":                {corner{0, 0, 0}, corner{100, 200, 100}, "scale = 0.01", mesh.Box{Max: vec{1, 2, 1}}},
		"from a map":                      {corner{600000, 1500, -5000002}, corner{600002, 1501, -5000000}, "", mesh.Box{Min: vec{-1, 0, -1}, Max: vec{1, 1, 1}}},
	} {
		file := crate(t, c.low, c.high, `{"mesh":0}`)
		w, _ := build(fmt.Sprintf("%s[[prop]]\nfile = %q\nbrightness = 0\n%s", plain, file, c.keys))
		if got := extent(w); got.Min.Sub(c.want.Min).Len()+got.Max.Sub(c.want.Max).Len() > 1e-5 {
			t.Errorf("%s: it spans %v, want %v", name, got, c.want)
		}
		if !slices.Contains(w.Inputs, filepath.FromSlash(file)) || (len(w.Warnings) > 0) != (name == "from a map") {
			t.Errorf("%s: inputs %q, warnings %q", name, w.Inputs, w.Warnings)
		}
	}
}

func TestAFilesLampsAndRoofFollowItsProp(t *testing.T) {
	file := crate(t, [3]float32{1, 1, 0}, [3]float32{4, 1.1, 2}, `{"mesh":0}`)
	w, _ := build(fmt.Sprintf("snow.wind.speed = 0\nsnow.relief = 0\n[[prop]]\nfile = %q\nposition = [10, 20]\nyaw = 90\nscale = 2\nbrightness = 3", file))
	if l := w.Lamps[0]; l.Position.Sub(vec{10, 0, 20}).Len()+l.Aim.Sub(east).Len() > 1e-6 || l.Intensity != (vec{21, 21, 21}) || l.Range != 10 || l.Angle != 90 {
		t.Errorf("its lamp is %+v", l)
	}
	if under, beside := w.Field.Depth(8, 25, 0), w.Field.Depth(14, 25, 0); under != 0 || beside < 0.35 {
		t.Errorf("%.2f m of snow lie under its roof, and %.2f m beside it", under, beside)
	}
}

func TestPartsMatchTheWholeAndShareItsID(t *testing.T) {
	var nodes []string
	for i := range 200 {
		sin, cos := math.Sincos(float64(i))
		nodes = append(nodes, fmt.Sprintf(`{"mesh":0,"translation":[%g,1,0],"rotation":[%g,%g,0,%g]}`, float64(i)/100, 0.6*sin, 0.8*sin, cos))
	}
	file := crate(t, [3]float32{}, [3]float32{0.1, 0.2, 0.7}, `{"mesh":0,"matrix":[1,0,0,0,0.5,1,0,0,0,0,1,0,0,1,0,1]},`+strings.Join(nodes, ","))
	placed := func(scale string) *World {
		w, _ := build(fmt.Sprintf("%s[[prop]]\nfile = %q\nyaw = 20\nscale = %s", plain, file, scale))
		return w
	}
	parts, whole := placed("[-1, 1, 1]"), placed("[-1, 1, 1.0000001]")
	if len(parts.Props) != 201 || len(parts.Owners()) != 200 || len(whole.Props) != 1 || len(parts.Objects()) != len(whole.Objects()) {
		t.Fatalf("%d props in parts, and %d whole", len(parts.Props), len(whole.Props))
	}
	if got, want := extent(parts), extent(whole); got.Min.Sub(want.Min).Len()+got.Max.Sub(want.Max).Len() > 1e-4 {
		t.Errorf("the parts span %v, and the whole %v", got, want)
	}
}

func TestScatteredFilesHaveTheirHeightOrScale(t *testing.T) {
	file := crate(t, [3]float32{-5, 50, -5}, [3]float32{5, 150, 5}, `{"mesh":0}`)
	for _, size := range []string{"height = [2, 2]", "scale = [0.02, 0.02]"} {
		w, _ := build(fmt.Sprintf("%s[[scatter]]\nfile = %q\ncount = 5\nlean = 0\narea = { radius = 30 }\n%s", plain, file, size))
		if box := extent(w); len(w.Props) != 5 || len(mesh.Of(w)) != 1 || math.Abs(box.Min[1])+math.Abs(box.Max[1]-2) > 1e-3 {
			t.Errorf("%s: %d props of %d models span %v", size, len(w.Props), len(mesh.Of(w)), box)
		}
	}
}

func TestABareModelFillsThePictureAtAnyScale(t *testing.T) {
	for _, size := range []float32{0.001, 1, 5, 700} {
		sc := must(scene.Load(crate(t, [3]float32{size, size, 0}, [3]float32{2 * size, 2 * size, size}, `{"mesh":0}`)))
		w := must(New(sc, sc.Settings))
		box, c, reach := extent(w), w.Camera, 0.0
		for i := range 8 {
			d := vec{[2]vec{box.Min, box.Max}[i&1][0], [2]vec{box.Min, box.Max}[i>>1&1][1], [2]vec{box.Min, box.Max}[i>>2][2]}.Sub(c.Position)
			reach = max(reach, math.Abs(d.Dot(c.Up))/d.Dot(c.Forward)/math.Tan(mgl64.DegToRad(c.FOV/2)))
		}
		if height := box.Max[1]; math.Abs(box.Min[1]) > 1e-4 || height < 3 || height > 50 || reach < 0.5 || reach > 1 || (len(w.Warnings) == 0) != (size == 5) {
			t.Errorf("a cube of %g spans %v and reaches %.2f of the picture; warnings %q", size, box, reach, w.Warnings)
		}
	}
}

func TestAFaultInAFileNamesTheScenesLine(t *testing.T) {
	sc := must(scene.Parse("s.toml", []byte("\n\n[[prop]]\nfile = 'nowhere.glb'")))
	if _, err := New(sc, sc.Settings); err == nil || !strings.HasPrefix(err.Error(), "s.toml:3: nowhere.glb: ") {
		t.Errorf("got %v", err)
	}
}
