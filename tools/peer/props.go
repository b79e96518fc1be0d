package main

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/internal/mesh"
	"github.com/firn/firn/render/world"
)

// addProps adds each prop at the level of detail that Firn gives it, under a full load of snow.
func (v *view) addProps(w *world.World) error {
	textures := map[*mesh.Texture]int{nil: -1}
	materials := make([][]int, len(mesh.Of(w)))
	for i, model := range mesh.Of(w) {
		for _, m := range model.Materials {
			if m.Finish != nil {
				return fmt.Errorf("%s: the export has no imported materials; choose a scene of built-in props", model.Name)
			}
			if _, known := textures[m.Texture]; !known {
				image := m.Texture.Mips[0]
				textures[m.Texture] = len(v.Textures)
				v.Textures = append(v.Textures, bitmap{image.Rect.Dx(), image.Rect.Dy(), pack(v, image.Pix)})
			}
			materials[i] = append(materials[i], v.addMaterial(material{m.Color, textures[m.Texture], m.Emission}))
		}
	}
	meshes := map[*mesh.LOD]int{}
	for i := range w.Props {
		p := w.PropAt(i, 0)
		model := mesh.Of(w)[p.Model]
		lod := v.detail(&p, model)
		if _, known := meshes[lod]; !known {
			meshes[lod] = v.addMesh(model.Name, surfaceOf(lod.Mesh, materials[p.Model]))
		}
		v.place(meshes[lod], mgl64.Translate3D(p.Position.Elem()).Mul4(p.Rotation.Mat4()).Mul4(mgl64.Scale3D(p.Scale.Elem())))
	}
	return nil
}

// detail returns the coarsest level that is off by less than a pixel.
func (v *view) detail(p *world.Prop, model *mesh.Model) *mesh.LOD {
	scale := max(math.Abs(p.Scale[0]), math.Abs(p.Scale[1]), math.Abs(p.Scale[2]))
	b := model.Bounds
	distance := p.FromModel(b.Min.Add(b.Max).Mul(0.5)).Sub(v.eye).Len() - scale*b.Max.Sub(b.Min).Len()/2
	level := 0
	for level+1 < len(model.LODs) && float64(model.LODs[level+1].Error)*scale < distance*v.pixelAngle() {
		level++
	}
	return &model.LODs[level]
}

func surfaceOf(m mesh.Mesh, materials []int) *surface {
	s := &surface{materials: materials}
	for _, vertex := range m.Vertices {
		colour := mgl32.Vec3{mesh.Linear(vertex.Color[0]), mesh.Linear(vertex.Color[1]), mesh.Linear(vertex.Color[2])}
		s.positions, s.normals = append(s.positions, vertex.Position), append(s.normals, vertex.Normal)
		s.colours, s.uvs = append(s.colours, colour), append(s.uvs, vertex.UV)
	}
	for _, t := range m.Triangles {
		if c := t.Corners; c[0] != c[1] && c[1] != c[2] && c[2] != c[0] {
			s.triangles, s.slots = append(s.triangles, c), append(s.slots, t.Material)
		}
	}
	return s
}
