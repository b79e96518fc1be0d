package gltf

import (
	"fmt"
	"image/color"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/firn/firn/internal/testfiles"
)

func allocatedBy(do func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	do()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

func TestFaultsAreNamedBeforeMemoryIsTaken(t *testing.T) {
	g, meshes := triangle()
	with := func(positions int, more string) string {
		return fmt.Sprintf(`"meshes":[{"primitives":[{"attributes":{"POSITION":%d}%s}]}]`, positions, more)
	}
	textured := func(image int) string {
		return with(0, `,"material":0`) + fmt.Sprintf(`,"materials":[{"normalTexture":{"index":0}}],"textures":[{"source":%d}]`, image)
	}
	var chain strings.Builder
	for i := range maxDepth {
		fmt.Fprintf(&chain, `{"children":[%d]},`, i+1)
	}
	zeros := g.Accessor(`"componentType":5126,"type":"VEC3","count":4000000000`)
	for members, want := range map[string]string{
		with(g.Floats(3, 0, 0, 0, 1, float32(math.NaN()), 0, 0, 1, 0), ""):                  "vertex 1 is at [1 NaN 0]",
		with(g.Floats(3, 0, 0, 0, 1, float32(math.Inf(1)), 0, 0, 1, 0), ""):                 "NaN or beyond",
		with(0, fmt.Sprintf(`,"indices":%d`, g.Indices(0, 1, 3))):                           "names vertex 3 of 3",
		with(0, fmt.Sprintf(`,"indices":%d`, g.Floats(1, 0, 1, 2))):                         "indices are of component type 5126",
		with(g.Floats(2, 0, 0, 1, 0, 0, 1), ""):                                             "cannot be POSITION",
		with(g.Accessor(`"bufferView":0,"componentType":5126,"type":"VEC3","count":4`), ""): "end at byte 48 of a buffer view of 36",
		with(zeros, ""): "out of all proportion",
		with(g.Accessor(`"componentType":5126,"type":"VEC3","count":3`), "") + `,"extensionsUsed":["KHR_draco_mesh_compression"]`: "requires KHR_draco",
		with(99, ""):             "refers to accessor 99",
		with(-1, ""):             "whole number",
		with(0, `,"mode":7`):     "unknown mode 7",
		with(0, `,"mode":1`):     "no triangles",
		with(0, `,"material":2`): "refers to material 2",
		textured(0):              "refers to image 0",
		meshes + `,"nodes":[{"children":[1]},{"children":[0],"mesh":0}],"scenes":[{"nodes":[0]}]`:                                 "has a cycle",
		meshes + `,"nodes":[{"mesh":0},{"children":[1]}],"scenes":[{"nodes":[0]}]`:                                                "node 1 is its own ancestor",
		meshes + `,"nodes":[{"children":[1]},{"children":[2]},{"children":[1]}]`:                                                  "cycle",
		meshes + `,"nodes":[` + chain.String() + `{"mesh":0}]`:                                                                    "over 4096 deep",
		meshes + `,"nodes":[{"mesh":0,"scale":[1e300,1,1]}]`:                                                                      "its transform",
		meshes + `,"nodes":[{"mesh":0,"scale":[NaN,1,1]}]`:                                                                        "line 1 of its JSON",
		meshes + ",\n" + `"nodes":[{"mesh":0,"scale":"large"}]`:                                                                   "line 2 of its JSON",
		meshes + `,"extras":` + strings.Repeat("[", 200) + strings.Repeat("]", 200):                                               "nested over 128 deep",
		meshes + `,"extensionsRequired":["KHR_draco_mesh_compression"]`:                                                           "requires KHR_draco_mesh_compression, which Firn does not read; export it without compression",
		meshes + `,"extensionsRequired":["KHR_texture_transform","ACME_\u001b[2J"]`:                                               `requires ACME_\x1b[2J,`,
		meshes + `,"asset":{"version":"1.0"},"nodes":{}`:                                                                          `glTF "1.0"`,
		meshes + `,"images":[{"uri":"https://example.invalid/a.png"}]`:                                                            "image 0: \"https://example.invalid/a.png\" is a URL",
		textured(0) + `,"images":[{"uri":"data:image/ktx2;base64,q0tUWA=="}]`:                                                     "not PNG, JPEG or WebP",
		textured(0) + `,"images":[{"uri":"data:image/png;base64,iVBORw0KGgo="}]`:                                                  "cannot be decoded",
		textured(0) + `,"images":[{"uri":"data:image/png;base64,!"}]`:                                                             "not base64",
		meshes + fmt.Sprintf(`,"nodes":[{"mesh":0,"extensions":{"EXT_mesh_gpu_instancing":{"attributes":{"SCALE":%d}}}}]`, zeros): "out of all proportion",
	} {
		var err error
		file := g.Binary(members)
		if spent := allocatedBy(func() { _, err = parse(file) }); spent > 16<<20 {
			t.Errorf("%.200s takes %d MiB", members, spent>>20)
		}
		if err == nil || !strings.HasPrefix(err.Error(), "m.glb: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("%.200s: got %v, want %q", members, err, want)
		}
	}
}

func TestOnlyRelativePathsAreFollowed(t *testing.T) {
	g, meshes := triangle()
	try := func(uri string) (opened []string, err error) {
		text, buffer := g.Split(uri, meshes)
		files := folder{"site/m.gltf": text, "site/a b.bin": buffer, "site/100%25.bin": buffer, "site/é/x.bin": buffer, "shared/x.bin": buffer}
		_, err = read(filepath.FromSlash("site/m.gltf"), func(path string, most int) ([]byte, error) {
			opened = append(opened, path)
			return files.open(path, most)
		})
		return opened, err
	}
	for _, uri := range []string{"a b.bin", "a%20b.bin", "./a b.bin", "100%25.bin", "%C3%A9/x.bin", `é\x.bin`, "../shared/x.bin"} {
		if _, err := try(uri); err != nil {
			t.Errorf("%s: %v", uri, err)
		}
	}
	for _, uri := range []string{
		"/site/a b.bin", "%2Fsite/x.bin", `C:\site\x.bin`, "c:x.bin", `\\server.invalid\share\x.bin`, "//server.invalid/x.bin", "file:///site/x.bin",
		"http://example.invalid/x.bin", "HTTPS%3A//example.invalid/x.bin", "NUL", "maps/com1", "a%00.bin",
	} {
		if opened, err := try(uri); err == nil || !strings.Contains(err.Error(), "relative path only") || len(opened) != 1 {
			t.Errorf("%s: opened %q, and got %v", uri, opened, err)
		}
	}
	if _, err := try("gone.bin"); err == nil || !strings.Contains(err.Error(), `"gone.bin": file does not exist; copy it`) {
		t.Errorf("a missing buffer gives %v", err)
	}
}

func TestOnlyPlainFilesAreOpened(t *testing.T) {
	g, meshes := triangle()
	dir := t.TempDir()
	text, _ := g.Split("inner", meshes)
	for _, err := range []error{os.WriteFile(filepath.Join(dir, "m.gltf"), text, 0o600), os.Mkdir(filepath.Join(dir, "inner"), 0o700)} {
		if err != nil {
			t.Fatal(err)
		}
	}
	if _, err := Read(filepath.Join(dir, "m.gltf")); err == nil || !strings.Contains(err.Error(), "only plain files") {
		t.Errorf("a folder as a buffer gives %v", err)
	}
	if _, err := readRegular(filepath.Join(dir, "m.gltf"), 10); err == nil || !strings.Contains(err.Error(), "limit") {
		t.Errorf("a file over the limit gives %v", err)
	}
}

func TestAMissingTextureIsLeftOutWithAWarning(t *testing.T) {
	g, meshes := triangle()
	m := mustParse(t, g.Binary(strings.Replace(meshes, `"attr`, `"material":0,"attr`, 1)+
		`,"materials":[{"normalTexture":{"index":0}}],"textures":[{"source":0}],"images":[{"uri":"wood.png"}]`))
	if m.Materials[0].Finish.Normal.Texture != nil || !slices.ContainsFunc(m.Warnings, func(w string) bool { return strings.Contains(w, "wood.png") }) {
		t.Errorf("warnings: %q", m.Warnings)
	}
}

// everything is a small model that uses most of the format.
func everything() (*testfiles.GLTF, string) {
	g, _ := triangle()
	g.Image(2, color.NRGBA{R: 255, A: 255}, color.NRGBA{})
	identity := []float32{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}
	sparse := g.Accessor(fmt.Sprintf(`"bufferView":0,"componentType":5126,"type":"VEC3","count":3,"sparse":{"count":1,"indices":{"bufferView":%d,"componentType":5123},"values":{"bufferView":0}}`,
		testfiles.View[uint16](g, 0, 1)))
	fours := g.Floats(4, identity...)
	return g, fmt.Sprintf(`"scene":0,"scenes":[{"nodes":[0]}],"nodes":[{"children":[1,2,3],"scale":[1,-2,1]},{"mesh":0,"skin":0,"weights":[0.5]},
		{"mesh":1,"rotation":[0,1,0,0],"extensions":{"EXT_mesh_gpu_instancing":{"attributes":{"TRANSLATION":0}}}},{"extensions":{"KHR_lights_punctual":{"light":0}}}],
		"skins":[{"joints":[2,3],"inverseBindMatrices":%d}],"extensions":{"KHR_lights_punctual":{"lights":[{"type":"spot","range":2,"spot":{"outerConeAngle":1}}]}},
		"meshes":[{"primitives":[{"attributes":{"POSITION":0,"NORMAL":0,"COLOR_0":%d,"JOINTS_0":%[2]d,"WEIGHTS_0":%[2]d},"indices":%d,"targets":[{"POSITION":%d}]}]},{"primitives":[%s]}],
		"samplers":[{"wrapS":33648}],"textures":[{"source":0,"sampler":0}],"materials":[{"alphaMode":"BLEND","emissiveFactor":[1,1,1],"emissiveTexture":{"index":0},
		"pbrMetallicRoughness":{"baseColorTexture":{"index":0,"extensions":{"KHR_texture_transform":{"rotation":1,"scale":[2,2]}}}}}]`,
		g.Floats(16, append(identity, identity...)...), fours, g.Indices(0, 1, 2), sparse, g.Quad([3]float32{0, 1, 0}, [3]float32{0, 0, 1}, [3]float32{1, 0, 0}, 0, ""))
}

func TestEveryTruncationIsAnError(t *testing.T) {
	g, members := everything()
	text, buffer := g.Split("m.bin", members)
	for name, files := range map[string]folder{"m.glb": {"m.glb": g.Binary(members)}, "m.gltf": {"m.gltf": text, "m.bin": buffer}} {
		for cut, whole := range files {
			for n := len(whole); n >= 0; n -= 1 + n%7 {
				files[cut] = whole[:n]
				if _, err := read(name, files.open); (err == nil) != (n == len(whole)) || n > 4 && err != nil && !strings.Contains(err.Error(), "cut short") {
					t.Fatalf("%s cut to %d of %d bytes: %v", cut, n, len(whole), err)
				}
			}
			files[cut] = whole
		}
	}
}

// packedStreams are the smallest of each mode of meshopt: 16 equal vertices, and a triangle twice.
var packedStreams = map[string][]byte{
	"ATTRIBUTES": append([]byte{0xa0, 0, 0, 0, 0}, append(make([]byte, 28), 1, 2, 3, 4)...),
	"TRIANGLES":  append([]byte{0xe1, 0xf0}, make([]byte, 16)...),
	"INDICES":    {0xd1, 0, 4, 4, 0, 0, 0, 0},
}

func TestMeshoptDecodesEachMode(t *testing.T) {
	indices := []byte{0, 0, 0, 0, 1, 0, 0, 0, 2, 0, 0, 0}
	for mode, want := range map[string][]byte{"ATTRIBUTES": slices.Repeat([]byte{1, 2, 3, 4}, 3), "TRIANGLES": indices, "INDICES": indices} {
		p, stream := packedView{span: span{ByteStride: 4}, Count: 3, Mode: mode}, packedStreams[mode]
		if got, err := p.unpack(stream, &allowance{bytes: 100}); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: got %v, %v, want %v", mode, got, err, want)
		}
		if _, err := p.unpack(stream[:len(stream)-1], &allowance{bytes: 100}); err == nil {
			t.Errorf("%s: a short stream is taken", mode)
		}
	}
}

func FuzzRead(f *testing.F) {
	g, members := everything()
	text, buffer := g.Split("m.bin", members)
	f.Add(g.Binary(members), []byte{})
	f.Add(g.Text(members), []byte{})
	f.Add(text, buffer)
	for mode, stream := range packedStreams {
		f.Add(fmt.Appendf(nil, `{"asset":{"version":"2.0"},"buffers":[{"uri":"m.bin","byteLength":%d}],"meshes":[{"primitives":[{"attributes":{"POSITION":0}}]}],
			"accessors":[{"bufferView":0,"componentType":5120,"type":"VEC3","count":3}],"bufferViews":[{"byteStride":4,"extensions":{"EXT_meshopt_compression":
			{"buffer":0,"byteLength":%[1]d,"byteStride":4,"count":3,"mode":%q,"filter":"OCTAHEDRAL"}}}]}`, len(stream), mode), stream)
	}
	f.Fuzz(func(t *testing.T, file, beside []byte) {
		var m *Model
		spent := allocatedBy(func() { m, _ = read("m.glb", folder{"m.glb": file, "m.bin": beside}.open) })
		if spent > 256<<20 {
			t.Fatalf("%d bytes took %d MiB", len(file)+len(beside), spent>>20)
		}
		if m != nil && m.Triangles < 1<<12 {
			for _, corner := range drawn(m) {
				if !plausible(corner[0]/2, corner[1]/2, corner[2]/2) {
					t.Fatalf("a corner is at %v", corner)
				}
			}
		}
	})
}
