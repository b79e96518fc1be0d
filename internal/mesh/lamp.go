package mesh

import "math"

// flames are the colours of lamplight at unit luminance, from about 2200 K to 3000 K.
var flames = []vec{{1.85, 0.83, 0.17}, {1.7, 0.86, 0.26}, {1.58, 0.89, 0.36}, {1.48, 0.91, 0.47}}

// lanternTop is the height of a lantern's ring above its light, in units of its size.
const lanternTop = 1.9

// lantern draws an open cage with a hood around a light. size is half the cage's width.
func (s *sketch) lantern(metal paint, at vec, size, candela float64, sides int) {
	s.light(at, pick(s, flames...).times(candela), 0.38*size)
	s.only(upTo1, func() {
		for i := range sides {
			corner := func(i int, radius, y float64) vec {
				radius /= math.Cos(math.Pi / float64(sides))
				return at.add(heading(turn * (float64(i) + 0.5) / float64(sides)).times(radius * size)).raised(y * size)
			}
			bar := 0.09 * size
			s.beam(metal, corner(i, 0.58, -1.1), corner(i, 0.95, 0.85), bar, bar, ends)
			s.only(lod0, func() { s.beam(metal, corner(i, 0.58, -1.1), corner(i+1, 0.58, -1.1), bar, bar, ends) })
		}
	})
	s.only(upTo2, func() {
		s.prism(metal, at, sides, ring{0, 0.95 * size}, ring{1.2 * size, 0.8 * size}, ring{0.45 * size, 1.4 * size}, ring{0, (lanternTop + 0.2) * size})
	})
}

func drawLampPost(s *sketch) {
	s.errors = []float32{0, 0.02, 0.08}
	s.stands(0.14, 0.14, 1)
	height, size := s.between(3.5, 4.2), s.between(0.18, 0.21)
	s.mass(Round, 0.18, 0.18, 0, height)
	metal := paint{albedo: pick(s, iron.albedo, vec{0.012, 0.028, 0.02}, vec{0.04, 0.028, 0.02})}
	sides := pick(s, 4, 6)
	light := vec{y: height + 1.9*size}
	if s.chance(0.65) {
		light = s.crook(metal, height, size)
	} else {
		sides = 4
		s.cradle(metal, height, size)
	}
	collar := s.between(1.1, 1.45)
	s.only(lod0, func() {
		s.lathe(metal, vec{}, 10, ring{0.14, -1}, ring{0.13, 0.72}, ring{0.09, 0.8}, ring{0.08, collar - 0.08},
			ring{0.11, collar - 0.03}, ring{0.1, collar + 0.02}, ring{0.055, collar + 0.1}, ring{0.038, height - 0.55},
			ring{0.065, height - 0.5}, ring{0.036, height - 0.44}, ring{0.032, height}, ring{0, height + 0.02})
	})
	s.only(lod1, func() {
		s.lathe(metal, vec{}, 5, ring{0.14, -1}, ring{0.13, 0.72}, ring{0.06, collar + 0.1}, ring{0.035, height})
	})
	s.only(lod2, func() { s.lathe(metal, vec{}, 3, ring{0.14, -1}, ring{0.04, height}) })
	s.lantern(metal, light, size, s.between(40, 90), sides)
	hood := light.raised(0.84 * size)
	s.only(lod0, func() { s.cushion(hood, 1.28*size, 1.05*size, 10) })
	s.only(lod1|lod2, func() { s.lathe(snow, hood, 5, ring{1.4 * size, 0}, ring{0, 1.3 * size}) })
}

// drawLantern draws a candle lantern on a sawn log, which keeps it out of the snow.
func drawLantern(s *sketch) {
	const sunk = 0.5
	s.errors = []float32{0, 0.01, 0.04}
	size, height := s.between(0.1, 0.125), s.between(0.7, 0.78)
	s.stands(size, size, sunk)
	s.mass(Round, size, size, 0, height)
	wood := paint{pattern: bark, albedo: vec{0.1, 0.07, 0.05}}
	s.lathe(wood, vec{}, 7, ring{size, -sunk}, ring{0.9 * size, height}, ring{0, height})
	light := vec{y: height + 1.12*size}
	s.only(upTo1, func() {
		wax := paint{albedo: vec{0.8, 0.7, 0.5}}
		s.lathe(wax, vec{y: height}, 5, ring{0.2 * size, 0}, ring{0.2 * size, 0.6 * size}, ring{0, 0.6 * size})
	})
	s.lantern(iron, light, size, s.between(2, 4), 4)
	s.model.Lights[0].Radius = float32(0.2 * size)
	s.only(lod0, func() {
		s.rod(iron, 0.05*size, 3, arc(light.raised((lanternTop+0.5)*size), 0, turn, 0.4*size, 0.4*size, 8)...)
	})
	s.cushion(light.raised(1.22*size), 0.72*size, 0.6*size, 6)
}

// arc returns a path around centre in a plane of constant Z, whose radius changes as it goes.
func arc(centre vec, from, to, radiusFrom, radiusTo float64, steps int) []vec {
	path := make([]vec, steps+1)
	for i := range path {
		t := ratio(i, steps)
		sin, cos := math.Sincos(mix(from, to, t))
		path[i] = centre.add(vec{cos, sin, 0}.times(mix(radiusFrom, radiusTo, t)))
	}
	return path
}

// crook bends the top of a post forwards over a scroll, and returns where the light hangs.
func (s *sketch) crook(metal paint, height, size float64) vec {
	radius := s.between(0.3, 0.42)
	s.at(vec{y: height}, -turn/4, func() {
		centre := vec{x: radius}
		s.only(lod0, func() {
			s.rod(metal, 0.024, 6, arc(centre, math.Pi, -0.1, radius, radius, 12)...)
			s.rod(metal, 0.012, 4, arc(vec{0.62 * radius, 0.1 * radius, 0}, 1.1*math.Pi, -2.2*math.Pi, 0.62*radius, 0.1*radius, 22)...)
		})
		s.only(lod1|lod2, func() { s.rod(metal, 0.028, 3, arc(centre, math.Pi, -0.1, radius, radius, 4)...) })
	})
	return vec{0, height - lanternTop*size, 2 * radius}
}

// cradle holds a lantern on top of a post, above a ladder bar.
func (s *sketch) cradle(metal paint, height, size float64) {
	s.only(upTo1, func() {
		for i := range 4 {
			s.at(vec{y: height}, turn*(float64(i)+0.5)/4, func() {
				s.rod(metal, 0.012, 3, vec{0, -0.1, 0}, vec{0.55 * size, 0.1 * size, 0}, vec{0.78 * size, 0.85 * size, 0})
			})
		}
		s.beam(metal, vec{-0.3, height - 0.3, 0}, vec{0.3, height - 0.3, 0}, 0.028, 0.028, noFaces)
	})
}
