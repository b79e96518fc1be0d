package assembly

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/internal/calc"
	"github.com/firn/firn/internal/mesh"
	"github.com/firn/firn/internal/parallel"
	"github.com/firn/firn/internal/simplify"
)

// slabs returns the snow that lies on all that faces the sky.
func (b *builder) slabs(top *heights) []mesh.Mesh {
	chunks := split(newBedding(top).mesh(b.snow))
	slabs := make([]mesh.Mesh, len(chunks))
	parallel.Each(len(chunks), func(i int) {
		const allowed = 0.08 // cells
		slabs[i] = simplify.Within(chunks[i].Mesh, chunks[i].pinned(), allowed*top.cell)
	})
	return slabs
}

// mesh has a vertex over each bed, and two for each point of the rim: one that bulges out at the
// slab's shoulder, and one at its foot.
func (b *bedding) mesh(material uint32) mesh.Mesh {
	const bulge, tucked = 0.2, 0.015 // in depths; m below the bed
	m := mesh.Mesh{Vertices: make([]mesh.Vertex, 0, len(b.beds)+2*len(b.rims)), Triangles: make([]mesh.Triangle, 0, 2*len(b.beds)+3*len(b.rims))}
	add := func(here *bed, at mgl64.Vec2, lift float64) {
		floor := here.height + here.slope.Dot(at.Sub(b.place(int(here.sample))))
		if lift > 0 {
			lift += max(here.soft-here.height, -lift/2)
		}
		m.Vertices = append(m.Vertices, mesh.Vertex{
			Position: calc.Narrow(mgl64.Vec3{at[0], floor + lift, at[1]}), Color: [4]uint8{255, 255, 255, 255}, Sink: float32(max(lift, 0)),
		})
	}
	for i := range b.beds {
		here := &b.beds[i]
		out := max(1-b.inside(here, here.nearest)/(here.width+1e-9), 0)
		add(here, b.place(int(here.sample)), here.depth*calc.Mix(1, shoulder+0.12, out*out))
	}
	for _, r := range b.rims {
		here, along := &b.beds[r.bed], b.rims[r.after].at.Sub(b.rims[r.before].at)
		outwards := mgl64.Vec2{-along[1], along[0]}.Mul(bulge * here.depth / (along.Len() + 1e-9))
		add(here, r.at.Add(outwards), shoulder*here.depth)
		add(here, r.at, -tucked)
	}
	fan := func(corners ...int32) {
		for i := 2; i < len(corners); i++ {
			m.Triangles = append(m.Triangles, mesh.Triangle{Corners: [3]uint32{uint32(corners[0]), uint32(corners[i-1]), uint32(corners[i])}, Material: material})
		}
	}
	var corners []int32
	b.eachPatch(func(beds []int32, first, last int32) {
		if first == none {
			fan(beds...)
			return
		}
		// Smaller slabs are left to the dusting.
		const thinnest = 0.02 // m
		if b.beds[beds[0]].depth < thinnest && b.beds[beds[len(beds)-1]].depth < thinnest {
			return
		}
		from, to := int32(len(b.beds))+2*last, int32(len(b.beds))+2*first
		corners = append(append(corners[:0], beds...), from, to)
		if len(beds) > 2 { // from the middle, which sees all the others
			corners = append(corners[1:], corners[0])
		}
		fan(corners...)
		fan(from, from+1, to+1, to)
	})
	smoothNormals(m)
	return m
}

func smoothNormals(m mesh.Mesh) {
	for _, t := range m.Triangles {
		a := m.Vertices[t.Corners[0]].Position
		face := m.Vertices[t.Corners[1]].Position.Sub(a).Cross(m.Vertices[t.Corners[2]].Position.Sub(a))
		for _, corner := range t.Corners {
			m.Vertices[corner].Normal = m.Vertices[corner].Normal.Add(face)
		}
	}
	for i := range m.Vertices {
		m.Vertices[i].Normal = m.Vertices[i].Normal.Add(mgl32.Vec3{0, 1e-9, 0}).Normalize()
	}
}
