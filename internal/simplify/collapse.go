package simplify

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// weigh gives each point the planes that it starts on, and its best move.
func (s *surface) weigh() {
	s.past = make([]quadric, len(s.points))
	for i := range s.points {
		if s.points[i].fixed {
			continue
		}
		s.active = append(s.active, int32(i))
		if !s.gather(int32(i)) {
			continue
		}
		for _, plane := range s.ring.planes {
			s.past[i].addPlane(plane.normal, widen(&s.points[i].at), plane.weight)
		}
		s.choose(int32(i))
	}
}

// collapseWithin makes nearly every move whose error is within a distance. In each sweep a point
// whose ring has changed sits out, which spreads the moves evenly.
func (s *surface) collapseWithin(allowed float64) {
	const mostSweeps, worthwhile = 24, 50 // a sweep that moves under one point in so many is the last
	limit := float32(allowed * allowed)
	for range mostSweeps {
		s.sweep++
		kept, moved := s.active[:0], 0
		for _, i := range s.active {
			if s.tryMove(i, limit) {
				moved++
			} else {
				kept = append(kept, i)
			}
		}
		if s.active = kept; moved*worthwhile <= len(kept) {
			return
		}
	}
}

func (s *surface) tryMove(i int32, limit float32) bool {
	p := &s.points[i]
	// A change nearby seldom lowers a cost, unless no move was possible before.
	if p.touched == s.sweep || p.cost > limit && (p.touched == 0 || p.target != none) {
		return false
	}
	if !s.gather(i) {
		p.target, p.cost, p.touched = none, math.MaxFloat32, 0
		return false
	}
	if p.touched != 0 {
		s.choose(i)
	}
	if p.target == none || p.cost > limit {
		return false
	}
	s.move(i, p.target)
	return true
}

// choose finds the best move for the point whose ring has been gathered.
func (s *surface) choose(i int32) {
	// The mean over a point's past lets large planes drown out small ones, so its present planes
	// also count one by one.
	const presentShare = 0.5
	// A plate that loses its thickness may vanish into the wall behind it, so that counts by its width.
	const plateShare = 1.0 / 9
	r, p := &s.ring, &s.points[i]
	best, least := none, math.Inf(1)
	for n, e := range r.spokes {
		w := &r.wedges[e.wedge]
		move := w.sides[e.side]
		cost := s.past[i].mean(widen(&s.points[e.point].at))
		if cost >= least {
			continue
		}
		for k := range r.planes {
			off := r.planes[k].normal.dot(move)
			if off *= off; presentShare*off > cost {
				cost = presentShare * off
			}
			if 2*off > move.dot(move) && plateShare*r.planes[k].width > cost {
				cost = plateShare * r.planes[k].width
			}
		}
		// Of moves that are equally good, the shortest keeps triangles plump.
		const perLength = 1e-7
		if cost += move.dot(move) * (perLength + s.tintChange(w.corners[0], w.corners[1+e.side])); cost < least && !r.flips(e.point, move) {
			best, least = n, cost
		}
	}
	p.target, p.cost, p.touched = none, math.MaxFloat32, 0
	if best != none {
		p.target, p.cost = r.spokes[best].point, float32(max(least, s.slide(r.spokes[best])))
	}
}

// tintChange is the square of the largest difference between two corners' colours, from 0 to 1.
func (s *surface) tintChange(from, to int32) (most float64) {
	a, b := s.source.Vertices[s.corners[from].skin].Color, s.source.Vertices[s.corners[to].skin].Color
	if a == b {
		return 0
	}
	for i := range a {
		change := (float64(a[i]) - float64(b[i])) / 255
		most = max(most, change*change)
	}
	return most
}

// slide is the square of how far a move along a spoke drags the texture over the surface.
func (s *surface) slide(e spoke) float64 {
	uv := func(corner int32) mgl32.Vec2 { return s.source.Vertices[s.corners[corner].skin].UV }
	lost := &s.ring.wedges[e.wedge]
	move, here := lost.sides[e.side], uv(lost.corners[0])
	for i := range s.ring.wedges {
		w := &s.ring.wedges[i]
		if w.has(e.point) || w.doubled == 0 || s.corners[w.corners[0]].skin != s.corners[lost.corners[0]].skin {
			continue
		}
		u, v := uv(w.corners[1]).Sub(here), uv(w.corners[2]).Sub(here)
		area := math.Abs(float64(u[0]*v[1] - u[1]*v[0]))
		if area == 0 {
			continue
		}
		a, b := move.cross(w.sides[1]).dot(w.normal)/w.doubled, w.sides[0].cross(move).dot(w.normal)/w.doubled
		miss := uv(lost.corners[1+e.side]).Sub(here).Sub(u.Mul(float32(a))).Sub(v.Mul(float32(b)))
		// It is worst at the point and nothing on the ring.
		return min(float64(miss.Dot(miss))*w.doubled/area, move.dot(move)) / 4
	}
	return 0
}

// move takes the point whose ring has been gathered onto a neighbour. Each corner takes on the
// neighbour's attributes where a lost triangle joined them to its own, and else keeps its own.
func (s *surface) move(from, to int32) {
	type swap struct{ old, next corner }
	var room [4]swap
	swaps := room[:0]
	for i := range s.ring.wedges {
		w := &s.ring.wedges[i]
		for side, p := range w.points {
			if s.points[p].touched = s.sweep; p == to {
				swaps = append(swaps, swap{s.corners[w.corners[0]], s.corners[w.corners[1+side]]})
				s.gone[w.corners[0]/3] = true
				s.alive--
			}
		}
	}
	for i := range s.ring.wedges {
		at := s.ring.wedges[i].corners[0]
		if s.gone[at/3] {
			continue
		}
		c := &s.corners[at]
		old := *c
		for _, swap := range swaps {
			if old.skin == swap.old.skin {
				c.skin = swap.next.skin
			}
			if old.normal == swap.old.normal {
				c.normal = swap.next.normal
			}
		}
		c.point, c.next, s.points[to].first = to, s.points[to].first, at
	}
	s.past[to].add(&s.past[from])
	s.points[from].first, s.points[from].fixed = none, true
}
