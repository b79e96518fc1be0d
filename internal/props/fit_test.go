package props

import (
	"image"
	"strings"
	"testing"

	"github.com/firn/firn/internal/mesh"
)

func TestImportedModelsShrinkToTheirRoomWithAWarning(t *testing.T) {
	level := func(triangles int, off float32) mesh.LOD {
		return mesh.NewLOD(mesh.Mesh{Vertices: make([]mesh.Vertex, triangles), Triangles: make([]mesh.Triangle, triangles)}, off)
	}
	texture := mesh.NewTexture(image.NewRGBA(image.Rect(0, 0, 1024, 512)), mesh.Data, 1024)
	models := []*mesh.Model{{
		Materials: []mesh.Material{{Finish: &mesh.Finish{Color: mesh.Map{Texture: texture}, Normal: mesh.Map{Texture: texture}}}},
		LODs:      []mesh.LOD{level(20000, 0), level(4000, 0.02), level(100, 1)}, Cover: &mesh.Cover{},
	}}
	for room, want := range map[int][2]string{5 << 20: {"", ""}, 3 << 20: {"", "at most 512 texels"}, 1 << 19: {"up to 0.02 m", "at most 256 texels"}} {
		var got [2]string
		a, _, _ := fitModels(models, room, func(warning string) { got[0] = warning })
		size, warning := a.placeMaps(room)
		got[1] = warning
		for i := range got {
			if size > room || (got[i] == "") != (want[i] == "") || !strings.Contains(got[i], want[i]) {
				t.Errorf("%d bytes in a room of %d, with the warning %q, want %q", size, room, got[i], want[i])
			}
		}
	}
}
