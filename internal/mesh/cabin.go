package mesh

import "math"

const (
	logRise   = 0.3 // from one log to the next
	logRadius = 0.175
	logInset  = 0.1 // of a log's axis behind the face of the wall
)

// cabin is the plan of a log house whose gable faces the front.
type cabin struct {
	halfX, halfZ     float64
	storeys          int
	logsFrom, logsTo float64
	roof             roof
	bays, doorBay    int // across the front
	boardedGable     bool
	bars             int // rows of lights in a window

	base, logs, trim, frames, shutters paint
	rooms                              []paint // the panes to choose from
}

func planCabin(s *sketch) cabin {
	c := cabin{storeys: 2, halfX: s.between(3.4, 4.5), halfZ: s.between(3.6, 4.7), logsFrom: 3.25, boardedGable: s.chance(0.5), bars: pick(s, 2, 3)}
	pitch, courses := s.between(0.42, 0.6), 8
	if s.chance(0.3) {
		c.storeys, c.halfX, c.logsFrom = 1, s.between(2.9, 3.7), 1
		pitch, courses = s.between(0.62, 0.85), 9
	}
	c.logsTo = c.logsFrom + logRise*float64(courses)
	c.bays = 2
	if c.halfX > 3.3 {
		c.bays = 3
	}
	c.doorBay = s.random.IntN(c.bays)
	c.roof = roof{
		half: c.halfX + s.between(0.85, 1.2), z0: -c.halfZ - 0.9, z1: c.halfZ + s.between(1.35, 1.7),
		ridge: c.logsTo + 0.2 + pitch*c.halfX, slope: pitch, snowDepth: s.between(0.5, 0.7),
	}
	wood := pick(s, vec{0.19, 0.1, 0.05}, vec{0.14, 0.068, 0.035}, vec{0.09, 0.05, 0.03}, vec{0.23, 0.135, 0.07}, vec{0.15, 0.105, 0.075})
	c.logs = paint{pattern: timber, albedo: wood.times(s.between(0.9, 1.15))}
	c.trim = paint{pattern: timber, albedo: wood.mix(pick(s, sawnWood, vec{0.06, 0.035, 0.02}), 0.25)}
	c.base = paint{pattern: masonry, albedo: vec{0.31, 0.29, 0.27}.times(s.between(0.85, 1.2))}
	if c.storeys == 2 && s.chance(0.65) {
		c.base = paint{pattern: plaster, albedo: pick(s, vec{0.76, 0.73, 0.67}, vec{0.78, 0.77, 0.74}, vec{0.75, 0.64, 0.45}, vec{0.72, 0.6, 0.52})}
	}
	c.frames = pick(s, c.trim, paint{albedo: vec{0.7, 0.66, 0.58}}, paint{pattern: timber, albedo: sawnWood})
	c.shutters = paint{pattern: planks, albedo: pick(s, vec{0.028, 0.08, 0.048}, vec{0.23, 0.032, 0.025}, vec{0.06, 0.11, 0.17}, vec{0.1, 0.17, 0.08}, vec{0.2, 0.03, 0.025})}
	for range 3 {
		c.rooms = append(c.rooms, glass(pick(s, flames[:3]...), 11*math.Pow(2.6, s.between(0, 1)*s.between(0.5, 1))))
	}
	return c
}

func drawCabin(s *sketch) {
	c := planCabin(s)
	s.errors = buildingErrors
	s.stands(c.halfX, c.halfZ, foundation)
	s.mass(Roofed, c.halfX, c.halfZ, c.roof.half-c.halfX, c.roof.ridge)
	stackSide := pick(s, 1, 3)
	s.walls(c.halfX, c.halfZ, func(side int, half float64) {
		c.wall(s, side, half)
		switch side {
		case 0:
			c.gable(s)
			c.facade(s)
		case 2:
			c.gable(s)
			c.sideWindows(s, half, 3-c.storeys)
		default:
			c.sideWindows(s, half, 2)
		}
		if side == stackSide {
			s.woodpile(s.jitter(half-2), s.between(0.8, 1.2))
		}
	})
	c.roof.draw(s, paint{pattern: planks, albedo: c.trim.albedo}, c.trim)
	if s.chance(0.55) {
		c.roof.bulbs(s)
	}
	c.purlins(s)
	side := pick(s, -1.0, 1.0)
	c.chimney(s, side)
	if c.storeys == 1 && s.chance(0.7) {
		s.at(vec{z: s.jitter(0.3 * c.halfZ)}, -side*turn/4, func() { c.dormer(s) })
	}
}

// wall draws a masonry base and the logs on it, which cross those of the next wall.
func (c cabin) wall(s *sketch, side int, half float64) {
	s.panel(c.base, -half, -foundation, half, c.logsFrom, 0)
	if c.base.pattern == plaster {
		const ledge = 0.05
		plinth := paint{pattern: masonry, albedo: vec{0.28, 0.27, 0.25}}
		s.only(upTo2, func() {
			s.box(plinth, vec{-half - ledge, -foundation, 0}, vec{half + ledge, floorLevel + 0.35, ledge}, back|bottom|left|right)
		})
	}
	eaves := c.roof.under(c.halfX)
	s.only(^upTo1, func() { s.panel(c.logs.times(0.9), -half, c.logsFrom, half, eaves, 0) })
	s.only(upTo1, func() {
		s.panel(c.logs.times(0.4), -half, c.logsFrom, half, eaves+0.05, -logInset)
		s.polygon(c.base, vec{-half, c.logsFrom, 0}, vec{half, c.logsFrom, 0}, vec{half - 0.2, c.logsFrom, -0.2}, vec{0.2 - half, c.logsFrom, -0.2})
	})
	for y := c.logsFrom + logRise*0.5*float64(1-side%2); y < c.logsTo+0.01; y += logRise {
		a, b := vec{-half - s.between(0.2, 0.34), y, -logInset}, vec{half + s.between(0.2, 0.34), y, -logInset}
		wood, radius := c.logs.times(s.between(0.75, 1.2)), logRadius*s.between(0.94, 1.04)
		s.only(lod0, func() { s.log(wood, a, b, radius, 7, noFaces) })
		s.only(lod1, func() { s.log(wood, a, b, radius, 4, noFaces) })
	}
}

// gable fills the triangle above a wall with upright boards or with logs cut to the roof.
func (c cabin) gable(s *sketch) {
	r, half := c.roof, c.halfX
	if c.boardedGable {
		const z = 0.07
		boards, y := paint{pattern: planks, albedo: c.logs.albedo.mix(c.trim.albedo, 0.5)}, c.logsTo-0.05
		s.polygon(boards, vec{half, y, z}, vec{half, r.under(half), z}, vec{0, r.ridge, z}, vec{-half, r.under(half), z}, vec{-half, y, z})
		s.only(upTo1, func() { s.box(c.trim, vec{-half, y - 0.08, -0.1}, vec{half, y + 0.08, z + 0.05}, back|left|right) })
		return
	}
	infill := func(p paint, z float64) {
		s.polygon(p, vec{-half, r.under(half), z}, vec{half, r.under(half), z}, vec{0, r.ridge, z})
	}
	s.only(^upTo1, func() { infill(c.logs.times(0.9), 0) })
	s.only(upTo1, func() {
		infill(c.logs.times(0.4), -logInset)
		for y := c.logsTo + logRise/2; y < r.ridge-0.2; y += logRise {
			shift := s.between(0, 8)
			s.grid(c.logs.times(s.between(0.75, 1.2)), 2, 4, false, func(end, row int) point {
				d := heading(mix(-1.25, 1.25, ratio(row, 3))).times(logRadius)
				x := float64(2*end-1) * min((r.ridge+0.04-y-d.x)/r.slope, half)
				return point{vec{x, y + d.x, d.z - logInset}, x + shift, d.x + shift, -0.4 * d.x / logRadius, 0}
			})
		}
	})
}

func (c cabin) bayCentre(bay int) float64 {
	return (c.halfX - 0.25) * (float64(2*bay+1)/float64(c.bays) - 1)
}

// sill is the height of the windows of a storey, counted from 0.
func (c cabin) sill(storey int) float64 { return floorLevel + 0.95 + 2.55*float64(storey) }

func (c cabin) facade(s *sketch) {
	for bay := range c.bays {
		x := c.bayCentre(bay)
		if bay == c.doorBay {
			c.door(s, x)
		} else {
			c.window(s, x, c.sill(0), 0.47, 1.1, true)
		}
		if c.storeys == 2 {
			c.window(s, x, c.sill(1), 0.44, 1.1, true)
		}
	}
	if room := c.roof.ridge - c.logsTo; room > 1.9 {
		c.window(s, 0, c.logsTo+0.2*room-0.1, 0.3, min(0.32*room, 0.85), true)
	}
	switch {
	case c.storeys == 1:
		c.porch(s)
	case s.chance(0.85):
		half := c.halfX - pick(s, 0.15, 0.15, 0.5)
		s.only(upTo2, func() { c.balcony(s, half) })
	}
}

func (c cabin) sideWindows(s *sketch, half float64, count int) {
	for storey := range c.storeys {
		if storey == 1 && s.chance(0.6) {
			count = 1
		}
		for i := range count {
			c.window(s, half*0.9*(float64(2*i+1)/float64(count)-1), c.sill(storey)+0.1-0.2*float64(storey), 0.42, 1, false)
		}
	}
}

// purlins carry the roof out over the gables, on struts at the front.
func (c cabin) purlins(s *sketch) {
	s.only(upTo1, func() {
		for _, share := range []float64{-1, -0.5, 0, 0.5, 1} {
			x := share * (c.halfX - logInset)
			y := c.roof.under(x) - 0.28
			s.beam(c.trim, vec{x, y, c.roof.z0 + 0.1}, vec{x, y, c.roof.z1 - 0.08}, 0.2, 0.24, noFaces)
			if math.Abs(share) == 1 && c.storeys == 2 {
				s.beam(c.trim, vec{x, y - 1, c.halfZ + 0.1}, vec{x, y, c.halfZ + 1.1}, 0.13, 0.13, ends)
			}
		}
	})
}

func (c cabin) chimney(s *sketch, side float64) {
	x, half := side*s.between(0.9, 0.5*c.halfX), s.between(0.32, 0.42)
	head := max(c.roof.under(x)+1.8, c.roof.ridge+s.between(0.7, 1.1))
	slab := paint{albedo: grey(0.16)}
	s.at(vec{x, head, s.jitter(0.55 * c.halfZ)}, 0, func() {
		s.box(c.base, vec{-half, c.roof.under(x) + c.roof.slope*half - head, -half}, vec{half, 0, half}, bottom)
		w := half + 0.12
		s.only(upTo2, func() {
			s.box(iron, vec{0.08 - half, 0, 0.08 - half}, vec{half - 0.08, 0.18, half - 0.08}, top|bottom)
			s.box(slab, vec{-w, 0.18, -w}, vec{w, 0.25, w}, noFaces)
		})
		hat := drift{-w, -w, w, w, 0.32, flatBed(0.25), s.between(0, 1000)}
		s.only(upTo1, func() { s.drift(hat, 1, 1, roundRim) })
		s.only(lod2, func() { s.drift(hat, 1, 1, plainRim) })
	})
}

// dormer is a window under a small gable, on the slope of the roof that falls towards +Z.
func (c cabin) dormer(s *sketch) {
	const half, reach, pitch = 0.7, 1.0, 0.55
	z := c.halfX - 0.1
	foot := c.roof.under(z)
	sill := foot + roofThickness + c.roof.snowDepth + 0.1
	eaves := sill + 0.7
	ridge := eaves + pitch*half
	rear := max((c.roof.ridge-ridge)/c.roof.slope, 0) // where its ridge meets the roof
	boards := paint{pattern: planks, albedo: c.logs.albedo}
	s.box(boards, vec{-half, foot, rear}, vec{half, eaves, z}, top|bottom|back)
	s.polygon(boards, vec{0, ridge, z}, vec{-half, eaves, z}, vec{half, eaves, z})
	s.at(vec{z: z - 0.07}, 0, func() { c.window(s, 0, sill, 0.36, 0.62, true) })
	middle, length := (rear+z+0.4)/2, z+0.4-rear
	for _, yaw := range []float64{0, math.Pi} {
		s.at(vec{z: middle}, yaw, func() {
			s.block(c.trim, vec{0, ridge, -length / 2}, vec{reach, -pitch * reach, 0}, vec{y: roofThickness}, vec{z: length}, left)
		})
	}
	d := drift{-reach, rear - 0.4, reach, z + 0.4, 0.75 * c.roof.snowDepth, func(x, _ float64) float64 {
		return ridge + roofThickness - pitch*math.Abs(x)
	}, s.between(0, 1000)}
	s.only(upTo1, func() { s.drift(d, 2, 2, roundRim) })
	s.only(^upTo1, func() { s.drift(d, 2, 1, plainRim) })
}
