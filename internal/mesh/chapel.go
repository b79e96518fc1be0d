package mesh

import "math"

// chapel is the plan of a nave with a tower at its front and an apse at its back.
type chapel struct {
	halfX, halfZ, eaves float64 // of the nave
	tower, towerTop     float64 // half the tower's side, and its height
	hour                float64

	wall, dressing, plinth, wood, pane paint
}

func drawChapel(s *sketch) {
	c := chapel{
		halfX: s.between(3.5, 4.1), halfZ: s.between(5, 6.2), eaves: s.between(6, 7),
		tower: s.between(1.9, 2.2), towerTop: s.between(17, 19.5), hour: s.between(4, 6),
		wall:     paint{pattern: plaster, albedo: pick(s, vec{0.8, 0.78, 0.73}, vec{0.8, 0.73, 0.58}, vec{0.79, 0.74, 0.68})},
		dressing: paint{pattern: plaster, albedo: pick(s, vec{0.62, 0.42, 0.17}, vec{0.4, 0.38, 0.35}, vec{0.5, 0.24, 0.16})},
		plinth:   paint{pattern: masonry, albedo: vec{0.3, 0.285, 0.26}},
		wood:     paint{pattern: planks, albedo: vec{0.13, 0.065, 0.03}},
		pane:     glass(pick(s, flames[:3]...), s.between(28, 42)),
	}
	s.errors = buildingErrors
	apse, porch := 0.72*c.halfX, 1.5*c.tower // how far they stand out from the nave
	s.stands(c.halfX, c.halfZ+(apse+porch)/2, foundation)
	s.at(vec{z: (apse - porch) / 2}, 0, func() {
		c.nave(s)
		s.at(vec{z: -c.halfZ}, 0, func() { c.apse(s, apse) })
		s.at(vec{z: c.halfZ + porch - c.tower}, 0, func() { c.belfry(s) })
	})
}

// masonry draws a wall with its plinth, and dressed stones up its corners.
func (c chapel) masonry(s *sketch, half, height float64) {
	s.panel(c.wall, -half, -foundation, half, height, 0)
	s.only(upTo2, func() {
		s.box(c.plinth, vec{-half - 0.08, -foundation, 0}, vec{half + 0.08, 1.4, 0.08}, back|bottom|left|right)
	})
	const course, proud = 0.55, 0.025
	s.only(upTo1, func() {
		for i := range int((height - 1.4) / course) {
			y, width, stone := 1.4+course*float64(i), 0.36+0.22*float64(i%2), c.dressing.times(s.between(0.88, 1.08))
			s.panel(stone, -half-proud, y, width-half, y+course-0.025, proud)
			s.panel(stone, half-width, y, half+proud, y+course-0.025, proud)
		}
	})
	s.only(lod2, func() {
		s.panel(c.dressing, -half-proud, 1.4, 0.47-half, height, proud)
		s.panel(c.dressing, half-0.47, 1.4, half+proud, height, proud)
	})
}

func (c chapel) window(s *sketch, x, y, half, height float64) {
	outline := arch(x, y, 0.03, half, height)
	s.polygon(c.pane, outline...)
	s.surround(c.dressing, outline, 0.18, 0.08)
	s.glazingBars(iron, x, y, 0.03, half, height, int(height/0.5))
	s.only(upTo1, func() {
		s.box(c.dressing, vec{x - half - 0.25, y - 0.22, 0}, vec{x + half + 0.25, y - 0.1, 0.26}, back|top)
		s.ledge(x-half-0.26, -0.05, x+half+0.26, 0.29, y-0.1, 0.17)
	})
}

func (c chapel) nave(s *sketch) {
	slope := s.between(0.95, 1.15)
	r := roof{half: c.halfX + 0.55, z0: -c.halfZ - 0.4, z1: c.halfZ + 0.4, ridge: c.eaves + slope*c.halfX, slope: slope, snowDepth: 0.55}
	r.draw(s, c.wood, paint{pattern: timber, albedo: c.wood.albedo})
	s.mass(Roofed, c.halfX, c.halfZ, r.half-c.halfX, r.ridge)
	bays := pick(s, 3, 4)
	s.walls(c.halfX, c.halfZ, func(side int, half float64) {
		c.masonry(s, half, c.eaves)
		if side%2 == 0 {
			s.polygon(c.wall, vec{-half, c.eaves, 0}, vec{half, c.eaves, 0}, vec{0, r.ridge, 0})
			return
		}
		bay := 2 * (half - 0.4) / float64(bays)
		for i := range bays {
			x := 0.4 - half + bay*float64(i)
			c.window(s, x+bay/2, 2.5, 0.52, c.eaves-3.6)
			if i > 0 {
				s.only(upTo2, func() { c.buttress(s, x) })
			}
		}
	})
}

func (c chapel) buttress(s *sketch, x float64) {
	const half, depth = 0.28, 0.7
	height := 0.5 * c.eaves
	s.box(c.plinth, vec{x - half, -foundation, 0}, vec{x + half, height, depth}, back|bottom)
	s.drift(drift{x - half - 0.03, -0.2, x + half + 0.03, depth + 0.03, 0.3, flatBed(height), s.between(0, 1000)}, 0, 1, roundRim)
}

// apse is half an octagon under a cone of snow. Its other half is inside the nave.
func (c chapel) apse(s *sketch, radius float64) {
	height := c.eaves - 0.8
	s.mass(Roofed, 0.7*radius, 0.7*radius, 0.35+0.3*radius, height)
	s.prism(c.wall, vec{}, 8, ring{radius, -foundation}, ring{radius, height})
	s.only(upTo2, func() {
		s.prism(c.plinth, vec{}, 8, ring{radius + 0.08, -foundation}, ring{radius + 0.08, 1.4}, ring{radius, 1.42})
	})
	s.prism(c.wood, vec{y: height}, 8, ring{radius, -0.15}, ring{radius + 0.35, 0}, ring{radius + 0.35, 0.12})
	s.prism(roofing, vec{y: height}, 8, ring{radius + 0.35, 0.12}, ring{0, 0.85 * radius})
	rim := radius + 0.45
	s.lathe(snow, vec{y: height + 0.1}, 16, ring{rim - 0.1, 0}, ring{rim + 0.05, 0.2}, ring{rim - 0.15, 0.55}, ring{rim / 2, 0.55 + 0.45*rim}, ring{0, 0.5 + 0.9*rim})
	for i := 3; i <= 5; i++ {
		yaw := turn * ratio(i, 8)
		s.at(heading(yaw).times(radius), yaw, func() { c.window(s, 0, 2.5, 0.38, height-3.3) })
	}
}

func (c chapel) belfry(s *sketch) {
	s.mass(Roofed, c.tower, c.tower, 0.4, c.towerTop)
	bells := c.towerTop - 3.3
	dial := bells - 1.7
	s.walls(c.tower, c.tower, func(side int, half float64) {
		c.masonry(s, half, c.towerTop)
		c.clock(s, vec{0, dial, 0.06}, 0.5*half)
		for _, x := range []float64{-0.3 * half, 0.3 * half} {
			c.louvre(s, x, bells+0.6, 0.19*half)
		}
		if side == 0 {
			c.portal(s)
			c.window(s, 0, 5.6, 0.42, 1.9)
			c.window(s, 0, dial-3.7, 0.2, 1.1)
		}
	})
	for _, y := range []float64{4.7, dial - 1.8, bells} {
		w := c.tower + 0.2
		s.only(upTo2, func() {
			s.prism(c.dressing, vec{y: y}, 4, ring{c.tower, -0.2}, ring{w, -0.05}, ring{w, 0.06})
			s.prism(snow, vec{y: y}, 4, ring{w, 0.06}, ring{w - 0.04, 0.17}, ring{c.tower, 0.25})
		})
	}
	s.at(vec{y: c.towerTop}, 0, func() {
		w := c.tower + 0.4
		s.prism(c.dressing, vec{}, 4, ring{c.tower, -0.4}, ring{w, -0.05}, ring{w, 0.1}, ring{0, 0.12})
		s.drift(drift{-w - 0.05, -w - 0.05, w + 0.05, w + 0.05, 0.35, flatBed(0.1), s.between(0, 1000)}, 3, 3, roundRim)
		if s.chance(0.7) {
			s.cross(c.onion(s))
		} else {
			s.cross(c.spire(s))
		}
	})
}

func (c chapel) portal(s *sketch) {
	const half, height = 0.8, 2.9
	outline := arch(0, floorLevel, 0.1, half, height)
	s.surround(c.dressing, outline, 0.26, 0.12)
	s.polygon(c.pane, outline[2:]...)
	spring := floorLevel + height - half
	s.glazingBars(iron, 0, spring, 0.1, half, half, 1)
	s.box(c.wood, vec{-half, floorLevel, 0}, vec{-0.01, spring, 0.13}, back|bottom)
	s.box(c.wood, vec{0.01, floorLevel, 0}, vec{half, spring, 0.13}, back|bottom)
	s.steps(paint{pattern: granite, albedo: grey(0.28)}, 0, 1.4, 0.9)
	for _, x := range []float64{-1.4, 1.4} {
		s.wallLantern(x, 3, 25)
	}
}

// louvre is a slatted opening with a dim light behind it.
func (c chapel) louvre(s *sketch, x, y, half float64) {
	const height = 1.9
	outline := arch(x, y, 0.03, half, height)
	s.polygon(glass(flames[0], 15), outline...)
	s.surround(c.dressing, outline, 0.13, 0.08)
	s.only(upTo2, func() {
		for level := y + 0.1; level < y+height-half; level += 0.3 {
			s.panel(c.wood, x-half, level, x+half, level+0.13, 0.07)
		}
	})
}

var gilt = paint{albedo: vec{0.8, 0.55, 0.14}}

func (c chapel) clock(s *sketch, centre vec, radius float64) {
	const steps = 20
	rim := arc(centre, 0, turn*(steps-1)/steps, radius, radius, steps-1)
	s.polygon(paint{albedo: vec{0.025, 0.04, 0.09}}, rim...)
	s.only(upTo1, func() { s.rod(gilt, 0.06, 4, append(rim, rim[0])...) })
	stroke := func(hour, from, to, width, z float64) {
		sin, cos := math.Sincos(turn * hour / 12)
		a, b := centre.add(vec{sin * from * radius, cos * from * radius, z}), centre.add(vec{sin * to * radius, cos * to * radius, z})
		w := vec{cos, -sin, 0}.times(width / 2)
		s.polygon(gilt, a.sub(w), a.add(w), b.add(w), b.sub(w))
	}
	s.only(upTo2, func() {
		for hour := range 12 {
			stroke(float64(hour), 0.68, 0.88, 0.08, 0.015)
		}
		stroke(c.hour, -0.15, 0.5, 0.11, 0.03)
		stroke(12*c.hour, -0.2, 0.78, 0.07, 0.045)
	})
}

// onion draws a dome with a smaller one on top, and returns its height.
func (c chapel) onion(s *sketch) float64 {
	skin := pick(s, paint{pattern: shingles, albedo: vec{0.1, 0.24, 0.19}}, paint{pattern: shingles, albedo: vec{0.2, 0.075, 0.045}})
	r := c.tower
	s.prism(c.wall, vec{}, 8, ring{0.74 * r, 0}, ring{0.74 * r, 1.1})
	s.prism(c.dressing, vec{}, 8, ring{0.74 * r, 1.1}, ring{0.86 * r, 1.3}, ring{0.6 * r, 1.4})
	y := s.bulb(skin, 1.3, 1.05*r)
	s.prism(c.dressing, vec{y: y - 0.9}, 8, ring{0.2 * r, 0}, ring{0.2 * r, 1}, ring{0.28 * r, 1.1}, ring{0, 1.15})
	return s.bulb(skin, y+0.2, 0.38*r)
}

// bulb draws an onion that stands at y with snow on its shoulders, and returns its top.
func (s *sketch) bulb(skin paint, y, radius float64) float64 {
	shape := []ring{{0.62, 0}, {0.88, 0.2}, {1, 0.48}, {0.95, 0.76}, {0.76, 1.02}, {0.48, 1.24}, {0.25, 1.48}, {0.1, 1.8}, {0, 2.2}}
	cover := []float64{-0.1, -0.1, -0.07, -0.015, 0.07, 0.08, 0.02, -0.05, 0}
	salt := s.between(0, 1000)
	for lod, n := range []int{24, 16, 8, 5} {
		if radius < 1 {
			n = max(n/2, 3)
		}
		s.only(1<<lod, func() {
			s.grid(skin, n+1, len(shape), true, func(c, r int) point {
				at := heading(turn * ratio(c%n, n)).times(radius * shape[r].radius).raised(y + radius*shape[r].y)
				return point{vec: at, u: skin.pattern.metres * math.Ceil(3*radius) * ratio(c, n), v: 0.33 * radius * float64(r)}
			})
			s.grid(snow, n+1, len(shape)-3, true, func(c, r int) point {
				r += 2
				d := heading(turn * ratio(c%n, n))
				depth := cover[r] + 0.045*bumps(3*d.x+salt, 3*d.z)
				return point{vec: d.times(radius * (shape[r].radius + depth)).raised(y + radius*(shape[r].y+max(depth, 0)))}
			})
		})
	}
	return y + 2.1*radius
}

// spire draws a steep, flared pyramid, and returns its height.
func (c chapel) spire(s *sketch) float64 {
	r, height := c.tower, c.tower*s.between(4, 5)
	skin := paint{pattern: shingles, albedo: pick(s, vec{0.22, 0.06, 0.04}, vec{0.08, 0.2, 0.16}, vec{0.1, 0.085, 0.075})}
	s.prism(skin, vec{}, 8, ring{1.05 * r, 0.1}, ring{0.76 * r, 1.3}, ring{0, height})
	s.lathe(snow, vec{}, 16, ring{1.15 * r, 0.25}, ring{0.98 * r, 0.8}, ring{0.72 * r, 1.45})
	return height - 0.3
}

func (s *sketch) cross(y float64) {
	s.only(upTo2, func() {
		s.lathe(gilt, vec{y: y}, 8, ring{0, -0.05}, ring{0.18, 0.05}, ring{0.23, 0.2}, ring{0.18, 0.35}, ring{0, 0.45})
		s.beam(gilt, vec{y: y}, vec{y: y + 1.9}, 0.09, 0.09, back)
		s.beam(gilt, vec{-0.45, y + 1.4, 0}, vec{0.45, y + 1.4, 0}, 0.08, 0.09, noFaces)
	})
}
