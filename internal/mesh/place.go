package mesh

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

// NoBox returns the box around nothing, whose union with any other is the other.
func NoBox() Box { return emptyBox }

// Transformed returns the box around the image of b under an affine transform.
func (b Box) Transformed(m mgl64.Mat4) Box {
	axes := m.Mat3()
	centre := axes.Mul3x1(b.Min.Add(b.Max).Mul(0.5)).Add(m.Col(3).Vec3())
	reach := axes.Abs().Mul3x1(b.Max.Sub(b.Min).Mul(0.5))
	return Box{centre.Sub(reach), centre.Add(reach)}
}

func carry(m *mgl64.Mat4, p *mgl32.Vec3) vec {
	v := widen(p)
	return vec{m[0]*v.x + m[4]*v.y + m[8]*v.z + m[12], m[1]*v.x + m[5]*v.y + m[9]*v.z + m[13], m[2]*v.x + m[6]*v.y + m[10]*v.z + m[14]}
}

// Bounds returns the box around a mesh's vertices under an affine transform.
func (m Mesh) Bounds(transform mgl64.Mat4) Box {
	bounds := emptyBox
	for i := range m.Vertices {
		p := carry(&transform, &m.Vertices[i].Position).double()
		bounds.grow(&Box{p, p})
	}
	return bounds
}

// Add appends another mesh under an affine transform. Fronts stay fronts if that mirrors it.
func (m *Mesh) Add(other Mesh, transform mgl64.Mat4) {
	column := func(i int) vec { return vec{transform[4*i], transform[4*i+1], transform[4*i+2]} }
	x, y, z := column(0), column(1), column(2)
	// The cofactors turn normals, even under a transform that flattens.
	nx, ny, nz := y.cross(z), z.cross(x), x.cross(y)
	scale := 1 / (nx.length() + ny.length() + nz.length() + 1e-300)
	second, third := 1, 2
	if x.dot(nx) < 0 {
		scale, second, third = -scale, 2, 1
	}
	first := uint32(len(m.Vertices))
	for _, v := range other.Vertices {
		n := widen(&v.Normal).times(scale)
		v.Position, v.Normal = carry(&transform, &v.Position).single(), nx.times(n.x).add(ny.times(n.y)).add(nz.times(n.z)).unit().single()
		m.Vertices = append(m.Vertices, v)
	}
	for _, t := range other.Triangles {
		t.Corners = [3]uint32{first + t.Corners[0], first + t.Corners[second], first + t.Corners[third]}
		m.Triangles = append(m.Triangles, t)
	}
}

// Trimmed returns some triangles with only the vertices that they use. It renumbers their corners in place.
func Trimmed(vertices []Vertex, triangles []Triangle) Mesh {
	m := Mesh{Triangles: triangles}
	if len(triangles) == 0 {
		return m
	}
	low, high := triangles[0].Corners[0], uint32(0)
	for _, t := range triangles {
		low, high = min(low, t.Corners[0], t.Corners[1], t.Corners[2]), max(high, t.Corners[0], t.Corners[1], t.Corners[2])
	}
	used, numbers := uint32(0), make([]uint32, high-low+1) // counted from 1
	for i := range triangles {
		for k, corner := range triangles[i].Corners {
			if numbers[corner-low] == 0 {
				used++
				numbers[corner-low] = used
			}
			triangles[i].Corners[k] = numbers[corner-low] - 1
		}
	}
	m.Vertices = make([]Vertex, used)
	for i, n := range numbers {
		if n > 0 {
			m.Vertices[n-1] = vertices[low+uint32(i)]
		}
	}
	return m
}
