package simplify

import (
	"math"
	"math/bits"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/internal/mesh"
)

const none = -1

// A surface is a mesh whose vertices are joined wherever they lie in the same place.
type surface struct {
	source  mesh.Mesh
	size    float64
	points  []point
	past    []quadric // for each point
	corners []corner  // three for each triangle
	gone    []bool    // for each triangle
	alive   int       // triangles
	active  []int32   // the points that may still move
	sweep   int32
	ring    ring
}

type point struct {
	at      mgl32.Vec3
	first   int32   // of its corners
	target  int32   // where it would best go
	cost    float32 // the square of the error of that
	touched int32   // the sweep in which its ring last changed, or 0 if cost is up to date
	fixed   bool    // pinned, or gone
}

// A corner takes each of its attributes from the first vertex at its place to have them.
type corner struct {
	point        int32
	skin, normal int32 // vertices of the source; the skin is its UVs and colour
	next         int32 // at the same point
}

func sameSkin(a, b *mesh.Vertex) bool {
	return a.UV == b.UV && a.UV2 == b.UV2 && a.Color == b.Color && a.Sink == b.Sink
}

func newSurface(m mesh.Mesh, pinned []bool) *surface {
	bounds := m.Bounds(mgl64.Ident4())
	s := &surface{
		source: m, size: bounds.Max.Sub(bounds.Min).Len(), sweep: 1,
		corners: make([]corner, 3*len(m.Triangles)), gone: make([]bool, len(m.Triangles)),
	}
	welded := s.weld()
	for i, pin := range pinned {
		if pin {
			s.points[welded[i].point].fixed = true
		}
	}
	for i, t := range m.Triangles {
		a, b, c := welded[t.Corners[0]].point, welded[t.Corners[1]].point, welded[t.Corners[2]].point
		if s.gone[i] = a == b || b == c || c == a; s.gone[i] {
			continue
		}
		s.alive++
		for k, vertex := range t.Corners {
			c := welded[vertex]
			c.next, s.points[c.point].first = s.points[c.point].first, int32(3*i+k)
			s.corners[3*i+k] = c
		}
	}
	return s
}

// weld makes the points, and returns the corner that each vertex gives.
func (s *surface) weld() []corner {
	const mostCompared = 24
	vertices := s.source.Vertices
	welded, shift := make([]corner, len(vertices)), 63-bits.Len(uint(len(vertices)))
	latest := make([]int32, 1<<(64-shift)) // a hash table of the last vertex at each place, plus one
	s.points = make([]point, 0, len(vertices))
	for i := range vertices {
		v := &vertices[i]
		slot := int(hashOf(v.Position) >> shift)
		for latest[slot] != 0 && vertices[latest[slot]-1].Position != v.Position {
			slot = (slot + 1) & (len(latest) - 1)
		}
		c := corner{point: int32(len(s.points)), skin: int32(i), normal: int32(i), next: latest[slot] - 1}
		if c.next == none {
			s.points = append(s.points, point{at: v.Position, first: none, touched: 1})
		}
		for other, n := c.next, 0; other != none && n < mostCompared; other, n = welded[other].next, n+1 {
			if c.point = welded[other].point; sameSkin(v, &vertices[other]) {
				c.skin = welded[other].skin
			}
			if v.Normal == vertices[other].Normal {
				c.normal = welded[other].normal
			}
		}
		welded[i], latest[slot] = c, int32(i+1)
	}
	return welded
}

func hashOf(p mgl32.Vec3) (h uint64) {
	for _, v := range p {
		if v == 0 {
			v = 0 // and not -0
		}
		h = (h ^ h>>29 ^ uint64(math.Float32bits(v))) * 0x9e3779b97f4a7c15
	}
	return h
}

// mesh returns the triangles that are left.
func (s *surface) mesh() mesh.Mesh {
	type made struct{ skin, normal, next int32 }
	m := mesh.Mesh{Triangles: make([]mesh.Triangle, 0, s.alive)}
	var list []made
	latest := make([]int32, len(s.points)) // the last vertex at each point, plus one
	for i, gone := range s.gone {
		if gone {
			continue
		}
		t := mesh.Triangle{Material: s.source.Triangles[i].Material}
		for k, c := range s.corners[3*i : 3*i+3] {
			at := latest[c.point] - 1
			for n := 0; at != none && (list[at].skin != c.skin || list[at].normal != c.normal); n++ {
				if at = list[at].next; n == mostNeighbours {
					at = none
				}
			}
			if at == none {
				v := s.source.Vertices[c.skin]
				v.Position, v.Normal = s.points[c.point].at, s.source.Vertices[c.normal].Normal
				at, list = int32(len(list)), append(list, made{c.skin, c.normal, latest[c.point] - 1})
				m.Vertices, latest[c.point] = append(m.Vertices, v), at+1
			}
			t.Corners[k] = uint32(at)
		}
		m.Triangles = append(m.Triangles, t)
	}
	return m
}
