package gltf

import (
	"flag"
	"fmt"
	"image/color"
	"io/fs"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
	"pgregory.net/rapid"

	"github.com/firn/firn/internal/mesh"
	"github.com/firn/firn/internal/testfiles"
)

// TestMain seeds the property tests, unless -rapid.seed says otherwise.
func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	m.Run()
}

// folder is files in memory, by their paths with forward slashes.
type folder map[string][]byte

func (f folder) open(path string, _ int) ([]byte, error) {
	if data, ok := f[filepath.ToSlash(path)]; ok {
		return data, nil
	}
	return nil, fs.ErrNotExist
}

func parse(data []byte) (*Model, error) { return read("m.glb", folder{"m.glb": data}.open) }

type fataler interface{ Fatal(args ...any) }

func mustParse(t fataler, data []byte) *Model {
	m, err := parse(data)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// triangle starts a model whose accessor 0 is one, and returns the JSON of its mesh.
func triangle() (*testfiles.GLTF, string) {
	g := &testfiles.GLTF{}
	g.Floats(3, 0, 0, 0, 1, 0, 0, 0, 1, 0)
	return g, `"meshes":[{"primitives":[{"attributes":{"POSITION":0}}]}]`
}

// drawn returns the corners of every triangle, in the scene's space.
func drawn(m *Model) (corners []mgl32.Vec3) {
	var all mesh.Mesh
	for _, p := range m.Placements {
		all.Add(m.Meshes[p.Mesh], p.Transform)
	}
	for _, t := range all.Triangles {
		for _, c := range t.Corners {
			corners = append(corners, all.Vertices[c].Position)
		}
	}
	return corners
}

func near(a, b []mgl32.Vec3) bool {
	return slices.EqualFunc(a, b, func(p, q mgl32.Vec3) bool { return p.Sub(q).Len() < 1e-4*(1+q.Len()) })
}

func TestScenesGiveTheirTriangles(t *testing.T) {
	const quarterTurn = `[0,0,0.70710678,0.70710678]`
	for name, c := range map[string]struct {
		build func(g *testfiles.GLTF, meshes string) string
		want  []mgl32.Vec3
	}{
		"no nodes": {func(_ *testfiles.GLTF, m string) string { return m }, []mgl32.Vec3{{}, {1, 0, 0}, {0, 1, 0}}},
		"a tree": {func(_ *testfiles.GLTF, m string) string {
			return m + `,"nodes":[{"mesh":0,"scale":[2,1,1],"rotation":` + quarterTurn + `},{"children":[0.0],"matrix":[1,0,0,0,0,1,0,0,0,0,1,0,5,6,7,1]}]`
		}, []mgl32.Vec3{{5, 6, 7}, {5, 8, 7}, {4, 6, 7}}},
		"a mirror keeps the front": {func(_ *testfiles.GLTF, m string) string {
			return m + `,"nodes":[{"mesh":0,"scale":[-1,1,1]}]`
		}, []mgl32.Vec3{{}, {0, 1, 0}, {-1, 0, 0}}},
		"the default scene, less what is hidden": {func(_ *testfiles.GLTF, m string) string {
			return m + `,"scene":1,"scenes":[{"nodes":[0]},{"nodes":[1,2,4]}],"nodes":[{"mesh":0},{"mesh":0,"translation":[0,0,1]},
				{"children":[3],"extensions":{"KHR_node_visibility":{"visible":false}}},{"mesh":0},{"mesh":0,"scale":[0,0,0]}]`
		}, []mgl32.Vec3{{0, 0, 1}, {1, 0, 1}, {0, 1, 1}}},
		"instances": {func(g *testfiles.GLTF, m string) string {
			return m + fmt.Sprintf(`,"nodes":[{"mesh":0,"scale":[2,2,2],"extensions":{"EXT_mesh_gpu_instancing":{"attributes":{"TRANSLATION":%d,"ROTATION":%d}}}}]`,
				g.Floats(3, 0, 0, 1, 3, 0, 0), g.Floats(4, 0, 0, 0, 1, 0, 0, 1, 0))
		}, []mgl32.Vec3{{0, 0, 2}, {2, 0, 2}, {0, 2, 2}, {6, 0, 0}, {4, 0, 0}, {6, -2, 0}}},
		"a strip, a fan and lines": {func(g *testfiles.GLTF, _ string) string {
			g.Floats(3, 0, 0, 0, 1, 0, 0, 2, 0, 0, 3, 0, 0)
			return `"meshes":[{"primitives":[{"mode":5,"attributes":{"POSITION":1}},{"mode":6,"attributes":{"POSITION":1}},{"mode":1,"attributes":{"POSITION":1}}]}]`
		}, []mgl32.Vec3{{}, {1}, {2}, {1}, {3}, {2}, {1}, {2}, {}, {2}, {3}, {}}},
		"sparse over zeros": {func(g *testfiles.GLTF, m string) string {
			g.Accessor(fmt.Sprintf(`"componentType":5126,"type":"VEC3","count":3,"sparse":{"count":2,"indices":{"bufferView":%d,"componentType":5121},"values":{"bufferView":0,"byteOffset":12}}`,
				testfiles.View[uint8](g, 0, 0, 2)))
			return strings.Replace(m, ":0", ":1", 1)
		}, []mgl32.Vec3{{1, 0, 0}, {}, {0, 1, 0}}},
		"morph weights": {func(_ *testfiles.GLTF, _ string) string {
			return `"meshes":[{"weights":[0.5],"primitives":[{"attributes":{"POSITION":0},"targets":[{"POSITION":0}]}]}],"nodes":[{"mesh":0},{"mesh":0,"weights":[2]}]`
		}, []mgl32.Vec3{{}, {1.5, 0, 0}, {0, 1.5, 0}, {}, {3, 0, 0}, {0, 3, 0}}},
		"a skin, whose node does not place it": {func(g *testfiles.GLTF, _ string) string {
			joints := g.Accessor(fmt.Sprintf(`"bufferView":%d,"componentType":5121,"type":"VEC4","count":3`, testfiles.View[uint8](g, 0, 0, 9, 9, 9, 1, 0, 0, 0, 0, 1, 0, 0)))
			same, back := mgl32.Ident4(), mgl32.Translate3D(-1, 0, 0)
			return fmt.Sprintf(`"meshes":[{"primitives":[{"attributes":{"POSITION":0,"JOINTS_0":%d,"WEIGHTS_0":%d}}]}],"skins":[{"joints":[1,2],"inverseBindMatrices":%d}],
				"nodes":[{"mesh":0,"skin":0,"translation":[100,0,0]},{"translation":[0,0,4],"children":[2]},{"translation":[3,0,0]}]`,
				joints, g.Floats(4, 1, 0, 0, 0, 1, 0, 0, 0, 0.5, 0.5, 0, 0), g.Floats(16, append(same[:], back[:]...)...))
		}, []mgl32.Vec3{{0, 0, 4}, {3, 0, 4}, {1, 1, 4}}},
	} {
		g, meshes := triangle()
		members := c.build(g, meshes)
		for _, file := range [][]byte{g.Binary(members), append([]byte("\xef\xbb\xbf"), g.Text(members)...)} {
			if m, err := parse(file); err != nil {
				t.Errorf("%s: %v", name, err)
			} else if got := drawn(m); !near(got, c.want) || 3*m.Triangles != len(c.want) {
				t.Errorf("%s: %d triangles, %v, want %v", name, m.Triangles, got, c.want)
			}
		}
	}
}

// However positions are stored and placed, the same triangles come out, inside tight bounds.
func TestAnyLayoutGivesTheSameTriangles(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g, count := &testfiles.GLTF{}, rapid.IntRange(1, 9).Draw(t, "vertices")
		codes := rapid.SliceOfN(rapid.IntRange(-128, 127), 3*count, 3*count).Draw(t, "codes")
		lead, pad := rapid.IntRange(0, 2).Draw(t, "lead"), rapid.IntRange(0, 2).Draw(t, "pad")
		component, normalized := rapid.SampledFrom([]int{5120, 5121, 5122, 5123, 5126}).Draw(t, "component"), rapid.Bool().Draw(t, "normalized")
		var view, size int
		var values []float32
		switch component {
		case 5120:
			view, size, values = interleave[int8](g, codes, lead, pad, normalized, 127)
		case 5121:
			view, size, values = interleave[uint8](g, codes, lead, pad, normalized, 255)
		case 5122:
			view, size, values = interleave[int16](g, codes, lead, pad, normalized, 32767)
		case 5123:
			view, size, values = interleave[uint16](g, codes, lead, pad, normalized, 65535)
		default:
			view, size, values = interleave[float32](g, codes, lead, pad, false, 1)
		}
		g.Accessor(fmt.Sprintf(`"bufferView":%d,"byteOffset":%d,"componentType":%d,"normalized":%t,"type":"VEC3","count":%d`, view, lead*size, component, normalized, count))
		indices := rapid.SliceOfN(rapid.Uint32Range(0, uint32(count-1)), 3, 12).Draw(t, "indices")
		nodes, transform := []string{`{"mesh":0}`}, mgl64.Ident4()
		for i := range rapid.IntRange(0, 4).Draw(t, "depth") {
			number := func() float64 { return float64(rapid.SampledFrom([]int{-3, -1, 1, 2}).Draw(t, "number")) }
			move, scale, angle := number(), mgl64.Vec3{number(), number(), number()}, number()
			transform = mgl64.Translate3D(move, 1, 0).Mul4(mgl64.HomogRotate3DY(angle)).Mul4(mgl64.Scale3D(scale.Elem())).Mul4(transform)
			nodes = append(nodes, fmt.Sprintf(`{"children":[%d],"translation":[%g,1,0],"rotation":[0,%g,0,%g],"scale":[%g,%g,%g]}`,
				i, move, math.Sin(angle/2), math.Cos(angle/2), scale[0], scale[1], scale[2]))
		}
		m := mustParse(t, g.Binary(fmt.Sprintf(`"meshes":[{"primitives":[{"attributes":{"POSITION":0},"indices":%d}]}],"nodes":[%s]`, g.Indices(indices...), strings.Join(nodes, ","))))

		var want []mgl32.Vec3
		bounds := mesh.NoBox()
		for i := range len(indices) / 3 * 3 {
			if transform.Det() < 0 {
				i += (3-i%3)%3 - i%3
			}
			v := values[3*indices[i]:]
			p := mgl64.TransformCoordinate(mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])}, transform)
			want, bounds = append(want, mgl32.Vec3{float32(p[0]), float32(p[1]), float32(p[2])}), bounds.Union(mesh.Box{Min: p, Max: p})
		}
		if got := drawn(m); !near(got, want) || m.Bounds.Min.Sub(bounds.Min).Len()+m.Bounds.Max.Sub(bounds.Max).Len() > 1e-6 {
			t.Fatalf("got %v in %v, want %v in %v", got, m.Bounds, want, bounds)
		}
	})
}

// interleave stores each three codes between other numbers, and returns what they stand for.
func interleave[T int8 | uint8 | int16 | uint16 | float32](g *testfiles.GLTF, codes []int, lead, pad int, normalized bool, one float32) (view, size int, values []float32) {
	var stored []T
	for three := range slices.Chunk(codes, 3) {
		stored = append(stored, slices.Repeat([]T{77}, lead)...)
		for _, code := range three {
			value := float32(T(code))
			if stored = append(stored, T(code)); normalized {
				value = max(value/one, -1)
			}
			values = append(values, value)
		}
		stored = append(stored, slices.Repeat([]T{99}, pad)...)
	}
	size = map[float32]int{127: 1, 255: 1, 32767: 2, 65535: 2, 1: 4}[one]
	return testfiles.View(g, size*(lead+3+pad), stored...), size, values
}

func TestLightsKeepTheirPowerAndRangeUnderAScale(t *testing.T) {
	g, meshes := triangle()
	use := func(light int) string { return fmt.Sprintf(`"extensions":{"KHR_lights_punctual":{"light":%d}}`, light) }
	m := mustParse(t, g.Binary(meshes+`,"extensions":{"KHR_lights_punctual":{"lights":[
		{"type":"spot","color":[1,0.5,0],"intensity":40,"range":7,"spot":{"innerConeAngle":0.5235988}},{"type":"directional"}]}},
		"nodes":[{"mesh":0,"scale":[3,3,3],"children":[1,2]},{"translation":[0,1,0],"rotation":[-0.70710678,0,0,0.70710678],`+use(0)+`},{`+use(1)+`}]`))
	if len(m.Lights) != 1 || len(m.Warnings) != 1 || !strings.Contains(m.Warnings[0], "directional") {
		t.Fatalf("lights %v, warnings %q", m.Lights, m.Warnings)
	}
	if l := m.Lights[0]; l.Place != (mgl64.Vec3{0, 3, 0}) || l.Intensity != (mgl32.Vec3{40, 20, 0}) || l.Range != 7 ||
		l.Aim[1] > -0.9999 || math.Abs(float64(l.Inner)-60) > 1e-3 || l.Outer != 90 {
		t.Errorf("the spot is %+v", l)
	}
}

func TestSeeThroughMaterialsAreHolesOrGlass(t *testing.T) {
	const glass = `"extensions":{"KHR_materials_transmission":{"transmissionFactor":1}}`
	for material, want := range map[string]struct{ drawn, shadow bool }{
		`"pbrMetallicRoughness":{"baseColorFactor":[1,1,1,0]}`:                                        {true, true},
		`"alphaMode":"MASK","alphaCutoff":0.2,"pbrMetallicRoughness":{"baseColorFactor":[1,1,1,0.3]}`: {true, true},
		`"alphaMode":"MASK","pbrMetallicRoughness":{"baseColorFactor":[1,1,1,0.3]}`:                   {false, false},
		`"alphaMode":"BLEND"`: {true, true},
		`"alphaMode":"BLEND","pbrMetallicRoughness":{"baseColorFactor":[1,1,1,0.7]}`:                          {true, false},
		`"alphaMode":"BLEND","pbrMetallicRoughness":{"baseColorFactor":[1,1,1,0.2]}`:                          {false, false},
		`"alphaMode":"BLEND","emissiveFactor":[1,1,1],"pbrMetallicRoughness":{"baseColorFactor":[1,1,1,0.2]}`: {true, false},
		`"pbrMetallicRoughness":{"metallicFactor":0,"roughnessFactor":0},` + glass:                            {false, false},
		`"pbrMetallicRoughness":{"metallicFactor":0,"roughnessFactor":0.6},` + glass:                          {true, false},
	} {
		g, meshes := triangle()
		mask := mustParse(t, g.Binary(strings.Replace(meshes, `"attr`, `"material":0,"attr`, 1)+`,"materials":[{`+material+`}]`)).Materials[0].Finish.Mask
		if opacity := mask.Bias + mask.Gain; opacity >= mask.Seen != want.drawn || opacity >= mask.Shadow != want.shadow {
			t.Errorf("%s gives %+v, want %+v", material, mask, want)
		}
	}
}

func TestMipsAverageLightAndSkipHoles(t *testing.T) {
	g, meshes := triangle()
	g.Image(3, color.NRGBA{255, 0, 0, 255}, color.NRGBA{0, 255, 0, 0}, color.NRGBA{0, 0, 0, 255})
	f := mustParse(t, g.Binary(strings.Replace(meshes, `"attr`, `"material":0,"attr`, 1)+`,"textures":[{"source":0}],"materials":[{"alphaMode":"MASK",
		"emissiveFactor":[1,1,1],"emissiveTexture":{"index":0},"normalTexture":{"index":0},"pbrMetallicRoughness":{"baseColorTexture":{"index":0}}}]`)).Materials[0].Finish
	for m, want := range map[*mesh.Map][4]uint8{&f.Color: {188, 0, 0, 170}, &f.Glow: {156, 156, 0, 170}, &f.Normal: {85, 85, 0, 170}} {
		got := m.Texel(mgl32.Vec2{}, 1)
		if !slices.EqualFunc(got[:], want[:], func(a, b uint8) bool { return max(a, b)-min(a, b) <= 1 }) {
			t.Errorf("the last mip is %v, want %v", got, want)
		}
	}
}

func TestTexturesShrinkToTheirRoom(t *testing.T) {
	once := map[mesh.Content][]*mesh.Map{mesh.Colors: nil}
	large, small := &picture{uses: once}, &picture{uses: once}
	large.size.X, large.size.Y, small.size.X, small.size.Y = 4096, 4096, 256, 256
	for count, want := range map[int]int{11: maxImageSide, 13: 2048, 200: 512} {
		if side, shrunk := fitSide(append(slices.Repeat([]*picture{large}, count), small), textureBytes); side != want || shrunk != (count > 11) {
			t.Errorf("%d large textures keep %d texels a side, want %d", count, side, want)
		}
	}
}

func TestScaleMakesASizePlausible(t *testing.T) {
	for size, want := range map[mgl64.Vec3]float64{
		{10, 7, 12}: 1, {0.8, 1, 0.8}: 6, {1000, 700, 1200}: 0.01, {10000, 7000, 12000}: 0.001, {5000, 1200, 5000}: 1, {3e5, 1e4, 2e5}: 0.01,
	} {
		if got := (&Model{Bounds: mesh.Box{Max: size}}).Scale(); !(math.Abs(got/want-1) <= 1e-9) {
			t.Errorf("a model of %v gets the scale %g, want %g", size, got, want)
		}
	}
}
