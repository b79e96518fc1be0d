package mesh

import "math"

// spruce is the outline of a tree.
type spruce struct {
	height, skirt float64 // of its tip and its lowest boughs
	spread        float64 // the length of those boughs
	lean          vec     // of its tip
	vigour        float64 // scales its albedo
}

// axis is the centre of the trunk at a share t of the crown's height.
func (p spruce) axis(t float64) vec { return p.lean.times(t * t).raised(mix(p.skirt, p.height, t)) }

// reach is the crown's radius there.
func (p spruce) reach(t float64) float64 {
	return p.spread * (0.07 + 0.93*math.Pow(1-t, 0.9)) * mix(0.85, 1, ramp(0, 0.12, t))
}

func drawPine(s *sketch) {
	p := spruce{height: s.between(8, 20), lean: vec{s.jitter(0.3), 0, s.jitter(0.3)}, vigour: s.between(0.9, 1)}
	p.spread = (0.9 + 0.15*p.height) * s.between(0.88, 1.15)
	p.skirt = 0.9 + p.spread*s.between(0.45, 0.65)
	size := float32(p.spread)
	s.errors = []float32{0, 0.05 * size, 0.15 * size, 0.35 * size, 0.7 * size}
	girth := 0.08 + 0.013*p.height
	s.stands(girth, girth, foundation)

	trunk := paint{pattern: bark, albedo: vec{0.09, 0.06, 0.042}}
	s.only(lod0, func() {
		s.lathe(trunk, vec{}, 7, ring{1.5 * girth, -foundation}, ring{girth, 1}, ring{0.8 * girth, p.skirt + 1})
	})
	s.only(lod1|lod2, func() { s.lathe(trunk, vec{}, 3, ring{1.6 * girth, -foundation}, ring{girth, p.skirt + 1}) })
	s.only(lod0, func() { p.heart(s, 6, 5) })
	s.only(lod1|lod2, func() { p.heart(s, 4, 1) })
	s.only(upTo1, func() { p.leader(s) })
	p.boughs(s)
	s.only(lod3, func() { p.tiers(s, 3, 6) })
	s.only(lod4, func() { p.tiers(s, 1, 5) })
}

// heart fills the crown with the dark twigs that the boughs grow out of.
func (p spruce) heart(s *sketch, sides, rows int) {
	s.grid(paint{pattern: needles, albedo: vec{0.014, 0.028, 0.018}}, sides+1, rows+2, true, func(c, r int) point {
		if r == 0 {
			return point{vec: p.axis(0)}
		}
		t := ratio(r-1, rows)
		at := p.axis(0.97 * t).add(heading(turn*ratio(c%sides, sides) + t).times(0.42 * p.spread * (1 - t)))
		return point{vec: at.raised(-0.15 * p.spread * (1 - t)), u: float64(c), v: at.y}
	})
}

// leader is the snow-crusted shoot at the top.
func (p spruce) leader(s *sketch) {
	s.lathe(paint{albedo: vec{0.5, 0.56, 0.55}}, p.axis(1), 4, ring{0.03, -0.7}, ring{0.09, -0.15}, ring{0, 0.45})
}

// boughs winds them up the trunk by the golden angle, smaller and closer towards the top.
func (p spruce) boughs(s *sketch) {
	const (
		count  = 112
		golden = 2.399963
		sparse = 4 // one bough in this many is left in LOD 2
	)
	start := s.between(0, turn)
	for i := range count {
		t := 0.985 * math.Pow(ratio(i, count-1), 1.08)
		b := bough{root: p.axis(t), length: p.reach(t) * s.between(0.75, 1.15), vigour: p.vigour, twist: s.between(0, turn)}
		b.width = (0.12*p.spread + 0.3*b.length) * s.between(0.8, 1.15) * mix(1, 0.6, t*t)
		b.droop = b.length*s.between(0.5, 0.8) + 0.25*t
		b.roll, b.salt = s.jitter(0.3), s.random.IntN(1<<20)
		fingers := 5
		if t > 0.6 {
			fingers = 3
		}
		s.at(b.root, start+golden*float64(i)+s.jitter(0.35), func() {
			s.only(lod0, func() { b.draw(s, fingers) })
			s.only(lod1, func() { b.draw(s, 0) })
		})
		if i%sparse == 0 {
			b.width, b.droop, b.length = 1.9*b.width, 1.25*b.droop+0.3, 1.08*p.reach(t)
			s.at(b.root.raised(0.4), start+golden*float64(i/sparse), func() { s.only(lod2, func() { b.draw(s, 0) }) })
		}
	}
}

// bough is a paw of twigs that reaches along +Z and droops under its pillow of snow.
type bough struct {
	root                 vec
	length, width, droop float64
	roll, twist, vigour  float64 // twist turns its texture
	salt                 int
}

// surface bends a point of the flat paw, whose root is at z = 0, tip at z = 1 and sides at x = ±1.
func (b bough) surface(x, z float64) vec {
	return vec{x * b.width, -b.droop*z*(0.25+0.75*z) - b.width*(0.55*x*x+b.roll*x), z * b.length}
}

// draw fans triangles from the pillow's top, and from a point beneath it, to an outline with a
// number of pointed fingers. With none, the outline is a kite of about the same area.
func (b bough) draw(s *sketch, fingers int) {
	const palm = 0.58
	type corner struct{ x, z, disc float64 }
	outline := []corner{{0, 0, 0.8}, {-0.95, 0.7, 1}, {0, 1.02, 1}, {0.95, 0.7, 1}}
	if fingers > 0 {
		outline = outline[:1]
		for i := range 2*fingers - 1 {
			d, r := heading(mix(-1.65, 1.65, ratio(i, 2*fingers-2))), mix(0.95, 1.3, hash(b.salt, i))
			disc := 1.0
			if i%2 == 1 {
				r, disc = 0.68, 0.68
			}
			outline = append(outline, corner{d.x * r, palm + d.z*r*(1-palm), disc})
		}
	}
	n := uint32(len(outline))
	centre := b.surface(0, palm)
	outwards := vec{0, b.length, b.droop}.unit()
	for _, side := range []struct {
		pattern    *pattern
		sign, lift float64
	}{{ladenBough, 1, 0.16 * b.width}, {needles, -1, -0.3 * b.width}} {
		_, mean := side.pattern.texture()
		s.use(paint{pattern: side.pattern, albedo: mean.times(b.vigour)})
		hub := s.vertex(point{vec: centre.add(outwards.times(side.lift)), u: 0.5, v: 0.5}, outwards.times(side.sign))
		for i, c := range outline {
			at, d := b.surface(c.x, c.z), heading(b.twist+turn*ratio(i, len(outline))).times(0.49*c.disc)
			normal := outwards.times(side.sign).add(at.sub(centre).unit().times(0.9)).unit()
			s.vertex(point{vec: at, u: 0.5 + d.x, v: 0.5 + d.z}, normal)
		}
		for i := range n {
			if p, q := hub+1+i, hub+1+(i+1)%n; side.sign > 0 {
				s.triangle(hub, p, q)
			} else {
				s.triangle(hub, q, p)
			}
		}
	}
}

// tiers stands in for the crown from afar, with cones that have its area and mean colour.
func (p spruce) tiers(s *sketch, count, sides int) {
	s.use(paint{albedo: vec{0.3, 0.32, 0.32}.times(p.vigour)})
	for tier := range count {
		t := ratio(tier, count)
		base := p.axis(t).raised(-0.55 * p.reach(t))
		tip := p.axis(min(t+1.9/float64(count), 1))
		first := uint32(len(s.Vertices))
		for i := range sides {
			// The normals lean upwards, as those of the boughs do.
			d := heading(turn*ratio(i, sides) + float64(tier))
			s.vertex(point{vec: base.add(d.times(p.spread * (1 - t)))}, d.raised(0.6).unit())
			s.vertex(point{vec: tip}, heading(turn*(float64(i)+0.5)/float64(sides)+float64(tier)).raised(0.6).unit())
		}
		for i := range uint32(sides) {
			s.triangle(first+2*i, first+2*((i+1)%uint32(sides)), first+2*i+1)
		}
	}
}
