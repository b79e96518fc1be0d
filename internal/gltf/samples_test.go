package gltf

import (
	"math"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/internal/testfiles"
)

func readSample(t *testing.T, name string) *Model {
	t.Helper()
	m, err := Read(testfiles.Path(t, "gltf/"+name))
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func TestSamplesGiveTheValidatorsCounts(t *testing.T) {
	table, err := os.ReadFile(testfiles.Path(t, "gltf/EXPECTED.tsv"))
	if err != nil {
		t.Fatal(err)
	}
	drawn := map[string]int{"NegativeScaleTest.glb": 3884 + 3*1280, "SimpleInstancing.glb": 125 * 12}
	lines := strings.Split(strings.TrimSpace(string(table)), "\n")[1:]
	if len(lines) == 0 {
		t.Fatal("gltf/EXPECTED.tsv lists no file")
	}
	for _, line := range lines {
		row := strings.Split(line, "\t")
		if strings.Contains(line, "KHR_draco") {
			if _, err := Read(testfiles.Path(t, "gltf/"+row[0])); err == nil || !strings.Contains(err.Error(), "requires KHR_draco_mesh_compression") {
				t.Errorf("%s: %v", row[0], err)
			}
			continue
		}
		m, vertices, triangles := readSample(t, row[0]), 0, 0
		for _, mesh := range m.Meshes {
			vertices, triangles = vertices+len(mesh.Vertices), triangles+len(mesh.Triangles)
		}
		if strconv.Itoa(triangles) != row[3] || m.Triangles != max(drawn[row[0]], triangles) {
			t.Errorf("%s stores %d triangles and draws %d; the validator counts %s stored", row[0], triangles, m.Triangles, row[3])
		}
		// The validator also counts the vertices of points and lines.
		if strconv.Itoa(vertices) != row[2] && row[0] != "MeshPrimitiveModes.gltf" {
			t.Errorf("%s has %d vertices, and the validator counts %s", row[0], vertices, row[2])
		}
	}
}

// moments sums, over a model's surface, things that do not depend on the order of its triangles.
func moments(m *Model) (sums [3]mgl64.Vec3) {
	for _, p := range m.Placements {
		shape := m.Meshes[p.Mesh]
		for _, tri := range shape.Triangles {
			var corners [3]mgl64.Vec3
			for k, c := range tri.Corners {
				v := shape.Vertices[c].Position
				corners[k] = mgl64.TransformCoordinate(mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])}, p.Transform)
			}
			face := corners[1].Sub(corners[0]).Cross(corners[2].Sub(corners[0]))
			for k, c := range tri.Corners {
				v := &shape.Vertices[c]
				uv := m.Materials[tri.Material].Finish.Color.At(v)
				normal := mgl64.Vec3{float64(v.Normal[0]), float64(v.Normal[1]), float64(v.Normal[2])}
				sums[0] = sums[0].Add(corners[k].Mul(face.Len()))
				sums[1] = sums[1].Add(mgl64.Vec3{float64(uv[0]), float64(uv[1]), 1}.Mul(face.Len()))
				sums[2] = sums[2].Add(mgl64.Vec3{normal[0] * face[0], normal[1] * face[1], normal[2] * face[2]})
			}
		}
	}
	return sums
}

func TestQuantizedAndCompressedFilesGiveThePlainOnesSurface(t *testing.T) {
	want := moments(readSample(t, "kaykit/building_home_A_red.gltf"))
	for _, name := range []string{"derived_home_quantized.glb", "derived_home_meshopt.glb"} {
		for i, got := range moments(readSample(t, name)) {
			if !(got.Sub(want[i]).Len() < 0.005*want[i].Len()) {
				t.Errorf("%s: moment %d is %v, want %v", name, i, got, want[i])
			}
		}
	}
}

func TestTheLampSampleHasItsLightsAndGlass(t *testing.T) {
	m := readSample(t, "LightsPunctualLamp/LightsPunctualLamp.gltf")
	if len(m.Lights) != 5 || m.Lights[0].Intensity[0] != 15 || math.Abs(m.Lights[0].Place[1]-0.9078) > 1e-4 {
		t.Errorf("lights: %+v", m.Lights)
	}
	if len(m.Files) != 9 || m.Textures != 7 {
		t.Errorf("%d textures, from %q", m.Textures, m.Files)
	}
	if shade := m.Materials[2].Finish.Mask; !shade.Glass || shade.Seen != 0 || shade.Texture == nil {
		t.Errorf("the glowing shade's mask is %+v", shade)
	}
}
