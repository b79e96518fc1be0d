package simplify

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/internal/mesh"
)

// A leaf is a small piece of a mesh that has many. Collapsing leaves would strip a distant tree or
// a tiled roof bare, so they are thinned out, and the rest grow to keep the area.
type leaf struct {
	mesh.Mesh
	centre mgl64.Vec3
	radius float64
	luck   float64 // from 0 to 1; the lowest last longest
}

type foliage []leaf

// shedLeaves takes the leaves out of the surface.
func (s *surface) shedLeaves() (leaves foliage) {
	const mostTriangles, fewestLeaves, widest = 24, 100, 0.25 // of the mesh's size
	var found [][]int32
	seen := make([]bool, len(s.gone))
	for first := range s.gone {
		if s.gone[first] || seen[first] {
			continue
		}
		piece, loose := s.pieceAt(int32(first), seen)
		if !loose || len(piece) > mostTriangles {
			continue
		}
		if l := s.leafOf(piece); l.radius < widest*s.size {
			_, l.luck = math.Modf(float64(len(leaves)) * math.Phi)
			leaves, found = append(leaves, l), append(found, piece)
		}
	}
	if len(leaves) < fewestLeaves {
		return nil
	}
	for _, piece := range found {
		for _, t := range piece {
			s.gone[t] = true
		}
		s.alive -= len(piece)
	}
	return leaves
}

// pieceAt lists the triangles that hang together with one. They are loose if none is pinned.
func (s *surface) pieceAt(first int32, seen []bool) (piece []int32, loose bool) {
	const visited = -1 // any value of touched but 0 has the point's cost worked out anew
	piece, seen[first] = []int32{first}, true
	loose = true
	for at := 0; at < len(piece); at++ {
		for _, c := range s.corners[3*piece[at]:][:3] {
			p := &s.points[c.point]
			if p.touched == visited {
				continue
			}
			p.touched, loose = visited, loose && !p.fixed
			for other := p.first; other != none; other = s.corners[other].next {
				if !seen[other/3] {
					piece, seen[other/3] = append(piece, other/3), true
				}
			}
		}
	}
	return piece, loose
}

func (s *surface) leafOf(piece []int32) (l leaf) {
	number := map[uint32]uint32{}
	for _, i := range piece {
		t := s.source.Triangles[i]
		for k, corner := range t.Corners {
			if _, known := number[corner]; !known {
				number[corner], l.Vertices = uint32(len(l.Vertices)), append(l.Vertices, s.source.Vertices[corner])
			}
			t.Corners[k] = number[corner]
		}
		l.Triangles = append(l.Triangles, t)
	}
	bounds := l.Bounds(mgl64.Ident4())
	l.centre, l.radius = bounds.Min.Add(bounds.Max).Mul(0.5), bounds.Max.Sub(bounds.Min).Len()/2
	return l
}

// growth returns by how much a leaf grows where so much error is allowed, or 0 if it falls.
func (l *leaf) growth(allowed float64) float64 {
	if scale := max(allowed/l.radius, 1); l.luck*scale*scale < 1 {
		return scale
	}
	return 0
}

func (f foliage) count(allowed float64) (triangles int) {
	for i := range f {
		if f[i].growth(allowed) > 0 {
			triangles += len(f[i].Triangles)
		}
	}
	return triangles
}

func (f foliage) addTo(m *mesh.Mesh, allowed float64) {
	for i := range f {
		if scale := f[i].growth(allowed); scale > 0 {
			transform := mgl64.Scale3D(scale, scale, scale)
			transform.SetCol(3, f[i].centre.Mul(1-scale).Vec4(1))
			m.Add(f[i].Mesh, transform)
		}
	}
}
