package mesh

import "math"

// polygon draws a flat, convex face from its corners, counter-clockwise. The pattern's grain runs
// along its first edge.
func (s *sketch) polygon(p paint, corners ...vec) {
	s.use(p)
	along := corners[1].sub(corners[0]).unit()
	normal := along.cross(corners[2].sub(corners[0])).unit()
	across := normal.cross(along)
	first := uint32(len(s.Vertices))
	for i, c := range corners {
		if v := s.vertex(point{vec: c, u: c.dot(along), v: c.dot(across)}, normal); i >= 2 {
			s.triangle(first, v-1, v)
		}
	}
}

// panel draws a rectangle that faces +Z.
func (s *sketch) panel(p paint, x0, y0, x1, y1, z float64) {
	s.polygon(p, vec{x0, y0, z}, vec{x1, y0, z}, vec{x1, y1, z}, vec{x0, y1, z})
}

// faces is a set of a box's sides.
type faces uint8

const (
	left faces = 1 << iota
	right
	bottom
	top
	back
	front

	noFaces faces = 0
	ends          = back | front // of a beam
)

// block draws the solid that spans the right-handed edges x, y and z from a corner, less its
// hidden faces.
func (s *sketch) block(p paint, corner, x, y, z vec, hidden faces) {
	for i, f := range [6][3]vec{
		{corner, z, y}, {corner.add(x).add(z), z.times(-1), y},
		{corner, x, z}, {corner.add(y).add(z), x, z.times(-1)},
		{corner.add(x), x.times(-1), y}, {corner.add(z), x, y},
	} {
		if hidden&(1<<i) != 0 {
			continue
		}
		o, u, v := f[0], f[1], f[2]
		if p.pattern != nil && p.pattern.lengthwise && v.dot(v) > u.dot(u) {
			o, u, v = o.add(u), v, u.times(-1)
		}
		s.polygon(p, o, o.add(u), o.add(u).add(v), o.add(v))
	}
}

func (s *sketch) box(p paint, lo, hi vec, hidden faces) {
	s.block(p, lo, vec{x: hi.x - lo.x}, vec{y: hi.y - lo.y}, vec{z: hi.z - lo.z}, hidden)
}

// crossSection returns right-handed axes across a unit direction, the first of them level.
func crossSection(along vec) (x, y vec) {
	if x = up.cross(along).unit(); math.Abs(along.y) > 0.9999 {
		x = vec{x: 1}
	}
	return x, along.cross(x)
}

// beam draws a squared timber whose back is at a and whose front is at b.
func (s *sketch) beam(p paint, a, b vec, width, height float64, hidden faces) {
	x, y := crossSection(b.sub(a).unit())
	x, y = x.times(width), y.times(height)
	s.block(p, a.sub(x.add(y).times(0.5)), x, y, b.sub(a), hidden)
}

// grid draws a smooth sheet through columns by rows points. Seen from its front, columns count to
// the right and rows upwards. If it is closed, its last column lies on its first.
func (s *sketch) grid(p paint, columns, rows int, closed bool, at func(column, row int) point) {
	s.use(p)
	points := make([]point, columns*rows)
	for i := range points {
		points[i] = at(i%columns, i/columns)
	}
	first := uint32(len(s.Vertices))
	for i, here := range points {
		c, r := i%columns, i/columns
		before, after := max(c-1, 0), min(c+1, columns-1)
		if closed && (c == 0 || c == columns-1) {
			before, after = columns-2, 1
		}
		// Unit steps, so that a long cell does not outweigh the short one beside it.
		towards := func(c, r int) vec { return points[r*columns+c].sub(here.vec).unit() }
		below, above := max(r-1, 0), min(r+1, rows-1)
		across := towards(after, r).sub(towards(before, r))
		if across.dot(across) == 0 { // a pole
			ring := (below + above - r) * columns
			across = points[ring+after].sub(points[ring+before].vec)
		}
		s.vertex(here, across.cross(towards(c, above).sub(towards(c, below))).unit())
	}
	for r := range rows - 1 {
		for c := range columns - 1 {
			a := first + uint32(r*columns+c)
			b, d := a+1, a+uint32(columns)
			// Diagonals point at the sheet's corners, which rounds them all alike.
			if (2*c < columns-1) == (2*r < rows-1) {
				s.triangle(a, b, d+1)
				s.triangle(a, d+1, d)
			} else {
				s.triangle(a, b, d)
				s.triangle(b, d+1, d)
			}
		}
	}
}

// ring is a circle of a surface of revolution.
type ring struct{ radius, y float64 }

// lathe turns a profile, from the bottom up, about the vertical through centre.
func (s *sketch) lathe(p paint, centre vec, sides int, profile ...ring) {
	s.grid(p, sides+1, len(profile), true, func(c, r int) point {
		around := turn * ratio(c%sides, sides)
		at := centre.add(heading(around).times(profile[r].radius)).raised(profile[r].y)
		return point{vec: at, u: at.y, v: turn * ratio(c, sides) * profile[0].radius}
	})
}

// prism is lathe with flat sides, one of which faces +Z. Radii are to the middle of a side.
func (s *sketch) prism(p paint, centre vec, sides int, profile ...ring) {
	stretch := 1 / math.Cos(math.Pi/float64(sides))
	for side := range sides {
		a, b := heading(turn*(float64(side)-0.5)/float64(sides)), heading(turn*(float64(side)+0.5)/float64(sides))
		corner := func(towards vec, r ring) vec { return centre.add(towards.times(r.radius * stretch)).raised(r.y) }
		for i, hi := range profile[1:] {
			if lo := profile[i]; lo.radius > 0 {
				s.polygon(p, corner(a, lo), corner(b, lo), corner(b, hi), corner(a, hi))
			} else {
				s.polygon(p, corner(b, hi), corner(a, hi), corner(a, lo))
			}
		}
	}
}

// rod draws an open round bar along a path that lies in a plane of constant Z.
func (s *sketch) rod(p paint, radius float64, sides int, path ...vec) {
	s.grid(p, sides+1, len(path), true, func(c, r int) point {
		along := path[min(r+1, len(path)-1)].sub(path[max(r-1, 0)]).unit()
		d := heading(turn * ratio(c%sides, sides)).times(radius)
		return point{vec: path[r].add(vec{z: d.z}).add(along.cross(vec{z: d.x}))}
	})
}

// log draws a round timber from a to b, with sawn ends unless they are hidden.
func (s *sketch) log(p paint, a, b vec, radius float64, sides int, hidden faces) {
	x, y := crossSection(b.sub(a).unit())
	shift, length := s.between(0, 8), b.sub(a).length()
	rim := func(c int) vec { return heading(turn * (float64(c%sides) + 0.5) / float64(sides)) }
	spoke := func(c int) vec {
		d := rim(c)
		return x.times(d.z * radius).add(y.times(d.x * radius))
	}
	s.grid(p, sides+1, 2, true, func(c, r int) point {
		// Weather bleaches the top of a log, and dirt gathers beneath it.
		d := spoke(c)
		return point{a.mix(b, float64(r)).add(d), shift + length*float64(r), shift + turn*radius*ratio(c, sides), -0.4 * d.y / radius, 0}
	})
	s.use(paint{pattern: endGrain, albedo: p.albedo.mix(sawnWood, 0.35)})
	for _, end := range []struct {
		face     faces
		at, from vec
		step     int
	}{{back, a, b, sides - 1}, {front, b, a, 1}} {
		if hidden&end.face != 0 {
			continue
		}
		first := uint32(len(s.Vertices))
		for i := range sides {
			c := i * end.step
			d := rim(c)
			v := s.vertex(point{vec: end.at.add(spoke(c)), u: 0.5 + 0.48*d.x, v: 0.5 + 0.48*d.z}, end.at.sub(end.from).unit())
			if i >= 2 {
				s.triangle(first, v-1, v)
			}
		}
	}
}

var sawnWood = vec{0.5, 0.33, 0.17}
