package gltf

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/firn/firn/internal/mesh"
)

// The modes that draw triangles. Those before them draw points and lines.
const (
	triangleList = 4 + iota
	triangleStrip
	triangleFan
)

// readMesh joins a mesh's primitives, in a pose.
func (r *reader) readMesh(entry *meshEntry, in pose) (mesh.Mesh, error) {
	b := meshBuilder{reader: r}
	if err := r.allowance.spend(len(entry.Primitives)); err != nil {
		return b.Mesh, err
	}
	for i := range entry.Primitives {
		if err := b.add(&entry.Primitives[i], in); err != nil {
			return b.Mesh, err
		}
	}
	return b.Mesh, nil
}

type meshBuilder struct {
	*reader
	mesh.Mesh
}

// attributes are the arrays of one primitive. Those that it lacks are zero.
type attributes struct {
	position, normal, color array
	uv                      [2]array
	masked                  bool // the colours' alpha counts
}

func (b *meshBuilder) add(p *primitive, in pose) error {
	mode := or(p.Mode, triangleList)
	switch {
	case mode > triangleFan:
		return damaged("a primitive has the unknown mode %d", mode)
	case mode < triangleList:
		b.warn("its points and lines are left out, since they have no surface")
		return nil
	case p.Attributes["POSITION"] == 0:
		b.warn("a primitive with no positions is left out")
		return nil
	}
	look, err := b.look(p.Material)
	if err != nil {
		return err
	}
	from, err := b.attributes(p, look)
	if err != nil {
		return err
	}
	if from.position.stride == 0 { // all zeros, for an extension to fill in
		if slices.Contains(b.ExtensionsUsed, draco) {
			return requires(draco)
		}
		b.warn("a primitive with no positions is left out")
		return nil
	}
	first := len(b.Triangles)
	if err := b.addTriangles(p, mode, from.position.count, look.material); err != nil {
		return err
	}
	used := b.renumber(b.Triangles[first:], from.position.count)
	b.Vertices = slices.Grow(b.Vertices, len(used))
	for _, i := range used {
		b.Vertices = append(b.Vertices, from.vertex(int(i)))
	}
	added := b.Vertices[len(b.Vertices)-len(used):]
	if err := b.deform(added, used, p, in, from.position.count); err != nil {
		return err
	}
	return b.check(added, used)
}

// attribute returns the zero array if there is none of that name.
func (r *reader) attribute(list map[string]ref, name string, vertices int, types ...string) (array, error) {
	if list[name] == 0 {
		return array{}, nil
	}
	a, err := r.array(list[name], name, types...)
	if err == nil && a.count < vertices {
		err = damaged("%s has %d elements where %d are needed", name, a.count, vertices)
	}
	return a, err
}

func (r *reader) attributes(p *primitive, look look) (a attributes, err error) {
	get := func(name string, types ...string) (found array) {
		if err == nil {
			found, err = r.attribute(p.Attributes, name, a.position.count, types...)
		}
		return found
	}
	a.position = get("POSITION", "VEC3")
	a.normal, a.color, a.masked = get("NORMAL", "VEC3"), get("COLOR_0", "VEC3", "VEC4"), look.usesAlpha
	a.color.normalized = true // integer colours have no other meaning
	for i, set := range look.uvSets {
		name := fmt.Sprintf("TEXCOORD_%d", set)
		if a.uv[i] = get(name, "VEC2"); a.uv[i].width == 0 && err == nil {
			r.warn("a textured primitive has no %s, so it takes the colour of one texel; unwrap it and export it again", name)
		}
	}
	return a, err
}

func (a *attributes) vertex(i int) mesh.Vertex {
	v := mesh.Vertex{Color: [4]uint8{255, 255, 255, 255}}
	a.position.get(i, v.Position[:])
	a.normal.get(i, v.Normal[:])
	a.uv[0].get(i, v.UV[:])
	a.uv[1].get(i, v.UV2[:])
	if color := [4]float32{1, 1, 1, 1}; a.color.width > 0 {
		if a.color.get(i, color[:]); !plausible(color[:]...) {
			return v
		}
		v.Color = [4]uint8{mesh.Code(color[0]), mesh.Code(color[1]), mesh.Code(color[2]), 255}
		if a.masked {
			v.Color[3] = uint8(255*unit(color[3]) + 0.5)
		}
	}
	return v
}

// addTriangles numbers their corners as the primitive does.
func (b *meshBuilder) addTriangles(p *primitive, mode whole, vertices int, material uint32) (err error) {
	indices := array{count: vertices}
	if p.Indices != 0 {
		if indices, err = b.array(p.Indices, "indices", "SCALAR"); err != nil {
			return err
		}
		if !indices.holdsIndices() {
			return damaged("its indices are of component type %d", indices.component)
		}
	}
	count := max(indices.count-2, 0)
	if mode == triangleList {
		count = indices.count / 3
	}
	if err := b.allowance.spendTriangles(count); err != nil {
		return err
	}
	b.Triangles = slices.Grow(b.Triangles, count)
	for i := range count {
		places := [3]int{3 * i, 3*i + 1, 3*i + 2}
		switch mode {
		case triangleStrip:
			places = [3]int{i, i + 1 + i%2, i + 2 - i%2}
		case triangleFan:
			places = [3]int{i + 1, i + 2, 0}
		}
		t := mesh.Triangle{Material: material}
		for k, vertex := range places {
			if p.Indices != 0 {
				vertex = indices.index(vertex, 0)
			}
			if vertex >= vertices {
				return damaged("a triangle names vertex %d of %d", vertex, vertices)
			}
			t.Corners[k] = uint32(vertex)
		}
		b.Triangles = append(b.Triangles, t)
	}
	return nil
}

// renumber has triangles name the vertices that will be added for them, and lists those.
func (b *meshBuilder) renumber(triangles []mesh.Triangle, vertices int) (used []uint32) {
	if len(b.numbers) < vertices {
		b.numbers = make([]uint32, vertices)
	}
	for i := range triangles {
		for k, corner := range triangles[i].Corners {
			if b.numbers[corner] == 0 {
				used = append(used, corner)
				b.numbers[corner] = uint32(len(used))
			}
			triangles[i].Corners[k] = uint32(len(b.Vertices)) + b.numbers[corner] - 1
		}
	}
	for _, corner := range used {
		b.numbers[corner] = 0
	}
	return used
}

// check refuses a position that is no number. A normal or a UV that is none is done without.
func (r *reader) check(vertices []mesh.Vertex, numbers []uint32) error {
	for i := range vertices {
		v := &vertices[i]
		if !plausible(v.Position[:]...) {
			return damaged("vertex %d is at %v, which is NaN or beyond ±%g", numbers[i], v.Position, maxMagnitude)
		}
		if !plausible(v.Normal[:]...) {
			r.warn("some normals are NaN, so their triangles are shaded flat")
			v.Normal = mgl32.Vec3{}
		}
		if length := v.Normal.Len(); length > 1e-12 {
			v.Normal = v.Normal.Mul(1 / length)
		}
		if !plausible(v.UV[0], v.UV[1], v.UV2[0], v.UV2[1]) {
			r.warn("some texture coordinates are NaN, and are taken as 0")
			v.UV, v.UV2 = mgl32.Vec2{}, mgl32.Vec2{}
		}
	}
	return nil
}
