package main

import (
	"context"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"os"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/output"
	"github.com/firn/firn/render"
	"github.com/firn/firn/render/world"
)

const blendFile = "view.blend"

// A view is what build.py makes a Blender scene of. It is in Firn's axes and units, with the
// camera at the origin.
type view struct {
	Size      [2]int       `json:"size"`
	Bounces   int          `json:"bounces"`
	Camera    world.Camera `json:"camera"`
	Lamps     []lamp       `json:"lamps"`
	Textures  []bitmap     `json:"textures"` // 8-bit sRGB codes
	Materials []material   `json:"materials"`
	Meshes    []packedMesh `json:"meshes"`
	Objects   []object     `json:"objects"`
	SeenSky   bitmap       `json:"seen_sky"` // floats, as the camera sees it
	LitSky    bitmap       `json:"lit_sky"`  // and as rays do

	eye   mgl64.Vec3
	bytes []byte
}

// A span is an offset into a view's bytes, and a length.
type span [2]int

type bitmap struct {
	Width  int  `json:"width"`
	Height int  `json:"height"`
	RGBA   span `json:"rgba"`
}

// A material is Lambertian. Its colour is multiplied by the texture's and the vertices'.
type material struct {
	Colour   mgl32.Vec3 `json:"colour"`
	Texture  int        `json:"texture"` // -1 for none
	Emission mgl32.Vec3 `json:"emission"`
}

type object struct {
	Mesh      int        `json:"mesh"`
	Placement mgl64.Mat4 `json:"placement"` // column by column
	Unshading bool       `json:"unshading,omitempty"`
}

// A surface is a mesh in the making.
type surface struct {
	positions, colours []mgl32.Vec3
	normals            []mgl32.Vec3 // zero for flat shading; nil to have them made smooth
	uvs                []mgl32.Vec2
	triangles          [][3]uint32
	slots              []uint32 // for each triangle, an index into materials; may be nil
	materials          []int
}

type packedMesh struct {
	Name      string `json:"name"`
	Positions span   `json:"positions"`
	Colours   span   `json:"colours"`
	Normals   span   `json:"normals"`
	UVs       span   `json:"uvs"`
	Triangles span   `json:"triangles"`
	Slots     span   `json:"slots"`
	Materials []int  `json:"materials"`
}

func pack[T byte | uint32 | [3]uint32 | mgl32.Vec2 | mgl32.Vec3 | mgl32.Vec4](v *view, values []T) span {
	start := len(v.bytes)
	v.bytes, _ = binary.Append(v.bytes, binary.LittleEndian, values) // each of these types has a fixed size
	return span{start, len(v.bytes) - start}
}

func (v *view) addMesh(name string, s *surface) int {
	v.Meshes = append(v.Meshes, packedMesh{
		name, pack(v, s.positions), pack(v, s.colours), pack(v, s.normals), pack(v, s.uvs), pack(v, s.triangles), pack(v, s.slots), s.materials,
	})
	return len(v.Meshes) - 1
}

func (v *view) addMaterial(m material) int {
	v.Materials = append(v.Materials, m)
	return len(v.Materials) - 1
}

func (v *view) place(mesh int, worldFromMesh mgl64.Mat4) *object {
	v.Objects = append(v.Objects, object{Mesh: mesh, Placement: mgl64.Translate3D(v.eye.Mul(-1).Elem()).Mul4(worldFromMesh)})
	return &v.Objects[len(v.Objects)-1]
}

var white = mgl32.Vec3{1, 1, 1}

// export writes the Blender file.
func (m *match) export(ctx context.Context) error {
	if m.has(blendFile) {
		return nil
	}
	return m.withFirn(m.settings, func(r *render.Renderer, state *world.State) error { return m.exportFrom(ctx, r, state) })
}

func (m *match) exportFrom(ctx context.Context, r *render.Renderer, state *world.State) error {
	w, size := state.World(), m.settings.Size
	if w.Sky.Model == scene.SkyAtmosphere && w.Sky.Sun.Y() > 0 {
		return fmt.Errorf("%s: the export has no sun; choose a scene at dusk", m.sceneName)
	}
	v := &view{Size: [2]int{size.Width, size.Height}, Bounces: m.settings.Bounces, Camera: w.Camera, eye: w.Camera.Position}
	v.addLamps(state)
	v.addSnow(state.Field())
	v.addBodies(state)
	v.addTubes(w)
	if err := errors.Join(v.addProps(w), v.weighLamps(ctx, r), v.addSky(ctx, w)); err != nil {
		return err
	}
	text, err := json.Marshal(v)
	if err != nil {
		return err
	}
	description, arrays := m.path("view.json"), m.path("view.bin")
	if err := errors.Join(output.Write(description, text), output.Write(arrays, v.bytes)); err != nil {
		return err
	}
	fmt.Fprintf(m.log, "exporting %d objects of %d meshes, and %d lamps\n", len(v.Objects), len(v.Meshes), len(v.Lamps))
	if err := m.runBlender(ctx, nil, buildScript, description, arrays, m.path(blendFile)); err != nil {
		return err
	}
	return errors.Join(os.Remove(description), os.Remove(arrays))
}
