package mesh

// What follows is fitted to a cabin's wall, in the coordinates that sketch.walls sets up.

// face is how far in front of the wall a pane at a height must lie to clear the logs.
func (c cabin) face(y float64) float64 {
	if y < c.logsFrom {
		return 0.02
	}
	return logRadius - logInset + 0.02
}

// window draws one that stands on (x, y). Those that face the street are more often lit.
func (c cabin) window(s *sketch, x, y, half, height float64, street bool) {
	z := c.face(y)
	o := rectangle(x, y, z, half, height)
	pane := pick(s, c.rooms...)
	switch dark := s.between(0, 1); {
	case dark < 0.1 || !street && dark < 0.35:
		s.polygon(glass(vec{}, 0), o...)
	case street:
		s.litPane(pane, o, s.between(0, 1))
	default:
		_, luck := split(100 * dark)
		s.litPane(pane, o, luck)
	}
	const frame = 0.08
	s.surround(c.frames, o, frame, 0.06)
	s.glazingBars(c.frames, x, y, z, half, height, c.bars)
	outer := half + frame
	s.only(lod0, func() {
		s.box(c.trim, vec{x - outer - 0.06, y - 0.12, z - 0.1}, vec{x + outer + 0.06, y - 0.05, z + 0.2}, back|top)
	})
	s.only(upTo1, func() { s.ledge(x-outer-0.07, z-0.04, x+outer+0.07, z+0.23, y-0.05, s.between(0.1, 0.16)) })
	if height < 0.9 {
		return
	}
	for _, sign := range []float64{-1, 1} {
		hinge, width := x+sign*(outer+0.01), 0.92*half
		x0, x1 := min(hinge, hinge+sign*width), max(hinge, hinge+sign*width)
		y0, y1 := y-0.03, y+height+0.03
		s.only(lod0, func() {
			s.box(c.shutters, vec{x0, y0, z - 0.06}, vec{x1, y1, z + 0.04}, back|top|bottom)
			if street {
				batten := paint{albedo: c.shutters.albedo.times(0.55)}
				s.panel(batten, x0, y0+0.15, x1, y0+0.23, z+0.05)
				s.panel(batten, x0, y1-0.23, x1, y1-0.15, z+0.05)
			}
		})
		s.only(lod1|lod2, func() { s.panel(c.shutters, x0, y0, x1, y1, z+0.04) })
	}
}

func (c cabin) door(s *sketch, x float64) {
	const half, height = 0.5, 2.0
	z := c.face(floorLevel+1) + 0.04
	leaf := paint{pattern: planks, albedo: pick(s, c.shutters.albedo, c.trim.albedo.times(0.7))}
	s.box(leaf, vec{x - half, floorLevel, 0}, vec{x + half, floorLevel + height, z}, ^front)
	s.surround(c.trim, rectangle(x, floorLevel, z, half, height), 0.13, 0.08)
	s.polygon(c.rooms[0], arc(vec{x, floorLevel + 1.5, z + 0.01}, 0, 0.75*turn, 0.17, 0.17, 3)...)
	s.only(lod0, func() {
		s.box(iron, vec{x + 0.32, floorLevel + 0.92, z}, vec{x + 0.37, floorLevel + 1.1, z + 0.05}, back)
		if s.chance(0.6) {
			wreath := arc(vec{x, floorLevel + 1.5, z + 0.04}, 0, turn, 0.22, 0.22, 8)
			s.rod(paint{albedo: vec{0.025, 0.08, 0.03}}, 0.06, 3, wreath...)
		}
	})
	landing := 0.8
	if c.storeys == 1 {
		landing = porchDepth + 0.02
	}
	s.steps(paint{pattern: granite, albedo: grey(0.25)}, x, 0.8, landing)
	side := 1.0
	if x > 0 {
		side = -1
	}
	s.wallLantern(x+side*0.9, floorLevel+1.85, s.between(14, 26))
}

// railing runs along X at z, on a floor at y. It is of boards that are sawn to a waist.
func (c cabin) railing(s *sketch, x0, x1, y, z float64) {
	const height = 0.85
	s.only(upTo1, func() {
		s.box(c.trim, vec{x0, y + height, z - 0.07}, vec{x1, y + height + 0.07, z + 0.07}, top)
		count := max(int((x1-x0)/0.24), 1)
		for i := range count {
			x, w := mix(x0, x1, (float64(i)+0.5)/float64(count)), 0.44*(x1-x0)/float64(count)
			wood, waist := c.trim.times(s.between(0.8, 1.2)), y+0.55*height
			s.only(lod0, func() {
				s.polygon(wood, vec{x + w, y - 0.2, z}, vec{x + w/2, waist, z}, vec{x - w/2, waist, z}, vec{x - w, y - 0.2, z})
				s.polygon(wood, vec{x + w/2, waist, z}, vec{x + w, y + height, z}, vec{x - w, y + height, z}, vec{x - w/2, waist, z})
			})
			s.only(lod1, func() { s.panel(wood, x-0.75*w, y-0.2, x+0.75*w, y+height, z) })
			s.panel(wood, x+0.5*w, y, x-0.5*w, y+height, z-0.02)
		}
	})
	s.only(lod2, func() {
		s.panel(c.trim.times(0.8), x0, y-0.2, x1, y+height, z)
		s.panel(c.trim.times(0.8), x1, y, x0, y+height, z-0.02)
	})
	s.ledge(x0-0.02, z-0.1, x1+0.02, z+0.1, y+height+0.06, 0.14)
}

// enclosure is a floor at y with a railing at each end.
func (c cabin) enclosure(s *sketch, half, y, depth float64) {
	s.box(paint{pattern: planks, albedo: c.trim.albedo}, vec{-half, y - 0.1, 0}, vec{half, y, depth}, back)
	for _, sign := range []float64{-1, 1} {
		s.at(vec{sign * half, 0, depth / 2}, sign*turn/4, func() { c.railing(s, -depth/2, depth/2, y, 0.01) })
	}
}

func (c cabin) balcony(s *sketch, half float64) {
	const depth = 1.05
	y := c.logsFrom + 0.05
	c.enclosure(s, half, y, depth)
	c.railing(s, -half, half, y, depth+0.01)
	s.only(upTo1, func() {
		for i := range c.bays + 1 {
			x := mix(0.1-half, half-0.1, ratio(i, c.bays))
			s.beam(c.trim, vec{x, y - 0.2, 0}, vec{x, y - 0.2, depth + 0.15}, 0.16, 0.2, back)
		}
		for _, x := range []float64{-half, half} {
			s.beam(c.trim, vec{x, y - 0.2, depth}, vec{x, c.roof.under(x), depth}, 0.13, 0.13, front)
		}
	})
}

const porchDepth = 1.2

// porch is a veranda under the overhang of the roof, open at the door.
func (c cabin) porch(s *sketch) {
	half, door := c.halfX-logInset, c.bayCentre(c.doorBay)
	s.only(upTo2, func() {
		c.enclosure(s, half, floorLevel-0.01, porchDepth)
		s.box(c.base, vec{-half, -foundation, 0}, vec{half, floorLevel - 0.11, porchDepth - 0.03}, back|top|bottom)
		for _, run := range [][2]float64{{-half, door - 0.8}, {door + 0.8, half}} {
			if run[1]-run[0] > 0.2 {
				c.railing(s, run[0], run[1], floorLevel, porchDepth+0.01)
			}
		}
		for _, x := range []float64{-half, half} {
			s.log(c.logs, vec{x, floorLevel - 0.2, porchDepth}, vec{x, c.roof.under(x) - 0.2, porchDepth}, 0.12, 6, ends)
		}
		y := c.roof.under(half) - 0.45
		s.log(c.logs, vec{-half - 0.3, y, porchDepth}, vec{half + 0.3, y, porchDepth}, 0.12, 6, noFaces)
	})
}

// woodpile stacks firewood against the wall around x, sawn ends outwards.
func (s *sketch) woodpile(x, half float64) {
	const depth, pitch, rows, from = 0.55, 0.25, 4, 0.45
	height := from + 0.87*pitch*(rows-0.5)
	s.only(upTo1, func() {
		s.box(paint{pattern: bark, albedo: vec{0.06, 0.04, 0.025}}, vec{x - half, -foundation, 0}, vec{x + half, height, depth - 0.08}, back|bottom|top)
	})
	s.only(lod2, func() {
		s.box(paint{albedo: sawnWood.times(0.5)}, vec{x - half, -foundation, 0}, vec{x + half, height, depth}, back|bottom|top)
	})
	s.only(upTo1, func() {
		for row := range rows {
			for at := x - half + pitch*0.5*float64(1+row%2); at < x+half-0.4*pitch; at += pitch {
				s.use(paint{pattern: endGrain, albedo: sawnWood.times(s.between(0.55, 1.1))})
				centre, radius := vec{at, from + 0.87*pitch*float64(row) + s.jitter(0.015), depth - s.between(0, 0.07)}, pitch*s.between(0.45, 0.58)
				first, spin := uint32(len(s.Vertices)), s.between(0, turn)
				for i, d := range arc(vec{}, spin, spin+turn*5/6, 1, 1, 5) {
					if v := s.vertex(point{vec: centre.add(d.times(radius)), u: 0.5 + 0.48*d.x, v: 0.5 + 0.48*d.y}, vec{z: 1}); i >= 2 {
						s.triangle(first, v-1, v)
					}
				}
			}
		}
	})
	s.only(upTo2, func() {
		s.drift(drift{x - half - 0.05, -0.1, x + half + 0.05, depth + 0.05, 0.22, flatBed(height), s.between(0, 1000)}, 2, 0, roundRim)
	})
}
