package mesh

import "math"

// boulder is a ball with slices broken off it.
type boulder struct {
	size   vec
	breaks []vec // each plane's normal over its distance from the centre
	salt   float64
}

// surface is the boulder's point in a unit direction from its centre.
func (b boulder) surface(d vec) vec {
	inverse := 0.7
	for _, plane := range b.breaks {
		inverse = max(inverse, d.dot(plane))
	}
	r := (1 + 0.05*bumps(5*d.x+2*d.y+b.salt, 5*d.z-3*d.y)) / inverse
	return vec{d.x * r * b.size.x, (d.y*r + 0.45) * b.size.y, d.z * r * b.size.z}
}

// capRing is a contour of the snow on a boulder. Its place runs from 0 at the snow's edge to 1 at
// the summit, swell scales its radius and lift is in units of the boulder's size.
type capRing struct{ place, swell, lift float64 }

// snowCap draws a closed pillow whose underside is inside the stone.
func (b boulder) snowCap(s *sketch, sides int, rings ...capRing) {
	thinning := 0.85 * b.size.y // any more, and corners of the stone would poke through
	s.grid(snow, sides+1, len(rings)+2, true, func(c, r int) point {
		switch r {
		case 0:
			return point{vec: vec{y: 0.7 * b.size.y}}
		case len(rings) + 1:
			return point{vec: b.surface(up).raised(0.24 * b.size.y), sink: 0.24 * thinning}
		}
		ring, out := rings[r-1], heading(turn*ratio(c%sides, sides))
		edge := 0.62 + 0.2*bumps(1.5*out.x-b.salt, 1.5*out.z) // above the horizon, in radians
		sin, cos := math.Sincos(mix(edge, turn/4, ring.place))
		p := b.surface(out.times(cos).raised(sin))
		return point{vec: vec{p.x * ring.swell, p.y + ring.lift*b.size.y, p.z * ring.swell}, sink: max(ring.lift, 0) * thinning}
	})
}

func drawRock(s *sketch) {
	b := boulder{size: vec{s.between(1.1, 1.9), s.between(1.1, 1.6), s.between(1, 1.6)}, salt: s.between(0, 1000)}
	const breaks = 14
	b.breaks = []vec{{s.jitter(0.25), 1.4, s.jitter(0.25)}} // a top for the snow to lie on
	for i := range breaks {
		y := 1 - 2*(float64(i)+s.between(0, 1))/breaks
		normal := heading(2.4*float64(i) + s.jitter(0.7)).times(math.Sqrt(1 - y*y)).raised(y)
		b.breaks = append(b.breaks, normal.times(1/s.between(0.68, 0.95)))
	}
	stone := paint{pattern: granite, albedo: vec{0.18, 0.18, 0.19}.mix(vec{0.24, 0.205, 0.17}, s.between(0, 1))}
	s.errors = []float32{0, 0.08, 0.25, 0.6}
	s.stands(0.8*b.size.x, 0.8*b.size.z, 0.3*b.size.y)
	s.mass(Round, 0.8*b.size.x, 0.8*b.size.z, 0, 1.15*b.size.y)
	lip := []capRing{{0, 0.94, -0.03}, {0, 1.05, 0.02}, {0, 1.03, 0.11}, {0.2, 1.04, 0.19}, {0.55, 1, 0.23}}
	s.only(lod0, func() { b.snowCap(s, 24, lip...) })
	s.only(lod1, func() { b.snowCap(s, 10, lip[0], lip[2], lip[4]) })
	s.only(lod2, func() { b.snowCap(s, 6, lip[1], lip[4]) })
	s.only(lod3, func() { b.snowCap(s, 4, lip[1]) })
	for lod, cuts := range []int{9, 4, 2, 1} {
		s.only(1<<lod, func() {
			sphere(cuts, func(p, q, r vec) { s.facet(stone, b.surface(p), b.surface(q), b.surface(r)) })
		})
	}
}

// facet draws a flat triangle with its pattern projected along the nearest axis, so that the
// pattern carries on into its neighbours.
func (s *sketch) facet(p paint, a, b, c vec) {
	s.use(p)
	normal := b.sub(a).cross(c.sub(a)).unit()
	corner := func(at vec) uint32 {
		switch x, y, z := math.Abs(normal.x), math.Abs(normal.y), math.Abs(normal.z); max(x, y, z) {
		case x:
			return s.vertex(point{vec: at, u: at.z, v: at.y}, normal)
		case y:
			return s.vertex(point{vec: at, u: at.x, v: at.z}, normal)
		}
		return s.vertex(point{vec: at, u: at.x, v: at.y}, normal)
	}
	s.triangle(corner(a), corner(b), corner(c))
}

// sphere gives the triangles of a closed mesh of unit vectors: an octahedron with each edge cut
// into n.
func sphere(n int, triangle func(a, b, c vec)) {
	for octant := range 8 {
		sx, sy, sz := 1-2*(octant&1), 1-(octant&2), 1-(octant&4)/2
		corner := func(i, j int) vec { return vec{float64(sx * i), float64(sy * j), float64(sz * (n - i - j))}.unit() }
		add := triangle
		if sx*sy*sz < 0 { // a mirrored octant
			add = func(a, b, c vec) { triangle(a, c, b) }
		}
		for i := range n {
			for j := range n - i {
				add(corner(i, j), corner(i+1, j), corner(i, j+1))
				if i+j < n-1 {
					add(corner(i+1, j), corner(i+1, j+1), corner(i, j+1))
				}
			}
		}
	}
}
