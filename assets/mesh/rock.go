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
	return vec{d.x * r * b.size.x, (d.y*r + 0.55) * b.size.y, d.z * r * b.size.z}
}

// snowCap is a second shell, which lies inside the stone except on top.
func (b boulder) snowCap(d vec) vec {
	cover := ramp(0.45, 0.75, d.y+0.27*bumps(2*d.x-b.salt, 2*d.z))
	// Snow rounds off the edges beneath it.
	var p vec
	for i := range 4 {
		p = p.add(b.surface(d.add(heading(turn * ratio(i, 4)).times(0.15)).unit()).times(0.25))
	}
	centre := vec{y: 0.55 * b.size.y}
	return centre.mix(p, mix(0.75, 1.04, ramp(0, 0.45, d.y))).raised(mix(-0.12, 0.15, cover) * b.size.y)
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
	stone := paint{pattern: granite, albedo: vec{0.14, 0.145, 0.16}.mix(vec{0.2, 0.175, 0.15}, s.between(0, 1))}
	s.errors = []float32{0, 0.08, 0.25, 0.6}
	s.stands(0.8*b.size.x, 0.8*b.size.z, 0.3*b.size.y)
	for lod, cuts := range []int{8, 4, 2, 1} {
		directions, triangles := sphere(cuts)
		s.only(1<<lod, func() {
			points := make([]vec, len(directions))
			for i, d := range directions {
				points[i] = b.surface(d)
			}
			for _, t := range triangles {
				s.facet(stone, points[t[0]], points[t[1]], points[t[2]])
			}
			for i, d := range directions {
				points[i] = b.snowCap(d)
			}
			s.shell(snow, points, triangles)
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

// shell draws triangles with smooth normals.
func (s *sketch) shell(p paint, points []vec, triangles [][3]uint32) {
	s.use(p)
	normals := make([]vec, len(points))
	for _, t := range triangles {
		face := points[t[1]].sub(points[t[0]]).cross(points[t[2]].sub(points[t[0]]))
		for _, i := range t {
			normals[i] = normals[i].add(face)
		}
	}
	first := uint32(len(s.Vertices))
	for i, at := range points {
		s.vertex(point{vec: at}, normals[i].unit())
	}
	for _, t := range triangles {
		s.triangle(first+t[0], first+t[1], first+t[2])
	}
}

// sphere returns a closed mesh of unit vectors: an octahedron with each edge cut into n.
func sphere(n int) (directions []vec, triangles [][3]uint32) {
	numbers := map[[3]int]uint32{}
	for octant := range 8 {
		sx, sy, sz := 1-2*(octant&1), 1-(octant&2), 1-(octant&4)/2
		corner := func(i, j int) uint32 {
			key := [3]int{sx * i, sy * j, sz * (n - i - j)}
			if _, ok := numbers[key]; !ok {
				numbers[key] = uint32(len(directions))
				directions = append(directions, vec{float64(key[0]), float64(key[1]), float64(key[2])}.unit())
			}
			return numbers[key]
		}
		add := func(a, b, c uint32) {
			if sx*sy*sz < 0 {
				b, c = c, b
			}
			triangles = append(triangles, [3]uint32{a, b, c})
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
	return directions, triangles
}
