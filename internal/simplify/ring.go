package simplify

import "math"

// mostNeighbours bounds the work at one point. One with more triangles waits for them to go.
const mostNeighbours = 48

// A ring is what surrounds one point.
type ring struct {
	wedges []wedge
	planes []plane // through the point
	spokes []spoke
}

// A wedge is one of the point's triangles.
type wedge struct {
	corners [3]int32 // the point's own first
	points  [2]int32 // of the other two
	sides   [2]vec   // to them
	normal  vec      // unit, or zero
	doubled float64  // its area
}

type plane struct {
	normal vec
	weight float64
	width  float64 // the square of the least height of its triangle; 0 for the plane along an edge
}

// A spoke is an edge to a neighbour, as one side of the first wedge that has it.
type spoke struct {
	point       int32
	wedge, side uint8
	smooth      bool // exactly one other wedge has it, and carries on from this one
	met         bool
}

// gather fills the ring, and drops the corners of lost triangles from the point's list on the way.
func (s *surface) gather(p int32) (ok bool) {
	r, at := &s.ring, widen(&s.points[p].at)
	r.wedges, r.planes, r.spokes = r.wedges[:0], r.planes[:0], r.spokes[:0]
	for link := &s.points[p].first; *link != none; {
		c := *link
		if s.gone[c/3] {
			*link = s.corners[c].next
			continue
		}
		if link = &s.corners[c].next; len(r.wedges) == mostNeighbours {
			return false
		}
		base := c / 3 * 3
		r.wedges = append(r.wedges, wedge{corners: [3]int32{c, base + (c+1)%3, base + (c+2)%3}})
		w := &r.wedges[len(r.wedges)-1]
		for side := range w.sides {
			w.points[side] = s.corners[w.corners[side+1]].point
			w.sides[side] = widen(&s.points[w.points[side]].at).sub(at)
		}
		face := w.sides[0].cross(w.sides[1])
		w.doubled = face.length()
		w.normal = face.times(1 / (w.doubled + 1e-30))
		third := w.sides[1].sub(w.sides[0])
		longest := max(w.sides[0].dot(w.sides[0]), w.sides[1].dot(w.sides[1]), third.dot(third))
		r.planes = append(r.planes, plane{w.normal, w.doubled, w.doubled * w.doubled / longest})
		s.addSpoke(0)
		s.addSpoke(1)
	}
	for _, e := range r.spokes {
		if w := &r.wedges[e.wedge]; !e.smooth {
			across := w.sides[e.side].cross(w.normal)
			squared := across.dot(across)
			r.planes = append(r.planes, plane{across.times(1 / (math.Sqrt(squared) + 1e-30)), squared, 0})
		}
	}
	return len(r.wedges) > 0
}

// addSpoke adds a side of the last wedge.
func (s *surface) addSpoke(side uint8) {
	const folded = -0.5 // the cosine between two faces of something thin
	r := &s.ring
	w := &r.wedges[len(r.wedges)-1]
	for i := range r.spokes {
		e := &r.spokes[i]
		if e.point != w.points[side] {
			continue
		}
		o := &r.wedges[e.wedge]
		e.smooth = !e.met && o.normal.dot(w.normal) > folded &&
			s.corners[o.corners[0]].skin == s.corners[w.corners[0]].skin &&
			s.corners[o.corners[1+e.side]].skin == s.corners[w.corners[1+side]].skin &&
			s.source.Triangles[o.corners[0]/3].Material == s.source.Triangles[w.corners[0]/3].Material
		e.met = true
		return
	}
	r.spokes = append(r.spokes, spoke{point: w.points[side], wedge: uint8(len(r.wedges) - 1), side: side})
}

func (w *wedge) has(p int32) bool { return w.points[0] == p || w.points[1] == p }

// flips reports whether a move along a spoke would turn a triangle over, or nearly.
func (r *ring) flips(to int32, move vec) bool {
	const leastCosine = 0.25
	for i := range r.wedges {
		if w := &r.wedges[i]; !w.has(to) && w.doubled > 0 {
			face := w.sides[0].sub(move).cross(w.sides[1].sub(move))
			if along := face.dot(w.normal); along <= 0 || along*along < leastCosine*leastCosine*face.dot(face) {
				return true
			}
		}
	}
	return false
}
