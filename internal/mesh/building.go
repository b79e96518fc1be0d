package mesh

import "math"

const (
	// foundation is how far walls and trunks go below the origin, so that they meet sloping ground.
	foundation = 1.5
	// floorLevel keeps doors above the snow that lies on the ground.
	floorLevel = 0.7
)

// buildingErrors go with what each LOD drops: icicles and the depth of frames; then logs, rafters
// and balusters; then all but walls, roof and panes.
var buildingErrors = []float32{0, 0.05, 0.17, 0.55}

// walls calls draw for the front, right, back and left wall of a rectangle about the origin, in
// coordinates where that wall lies at z = 0, faces +Z and runs from -half to half.
func (s *sketch) walls(halfX, halfZ float64, draw func(side int, half float64)) {
	for side := range 4 {
		yaw := turn * ratio(side, 4)
		s.at(heading(yaw).times(halfZ), yaw, func() { draw(side, halfX) })
		halfX, halfZ = halfZ, halfX
	}
}

// roof is a pitched roof whose ridge runs along Z above x = 0.
type roof struct {
	half, z0, z1 float64 // its extent
	ridge, slope float64 // of its underside
	snowDepth    float64
}

const roofThickness = 0.12

var roofing = paint{pattern: shingles, albedo: vec{0.1, 0.08, 0.068}}

func (r roof) under(x float64) float64 { return r.ridge - r.slope*math.Abs(x) }

func (r roof) draw(s *sketch, boards, trim paint) {
	middle, half := (r.z0+r.z1)/2, (r.z1-r.z0)/2
	eave, ridge := vec{r.half, r.under(r.half), 0}, vec{y: r.ridge}
	for _, yaw := range []float64{0, math.Pi} {
		s.at(vec{z: middle}, yaw, func() {
			s.block(boards, vec{0, r.ridge, -half}, eave.sub(ridge), vec{y: roofThickness}, vec{z: 2 * half}, left|top)
			low, high, along := eave.raised(roofThickness), ridge.raised(roofThickness), vec{z: half}
			s.polygon(roofing, low.add(along), low.sub(along), high.sub(along), high.add(along))
			s.only(upTo2, func() {
				for _, z := range []float64{-half - 0.03, half - 0.03} { // bargeboards
					s.block(trim, vec{0, r.ridge - 0.17, z}, eave.sub(ridge).times(1.008), vec{y: 0.17 + roofThickness - 0.01}, vec{z: 0.06}, left)
				}
			})
			s.only(upTo1, func() {
				rafters := int(2 * half / 1.05)
				for i := range rafters {
					shift := vec{0, -0.06, mix(0.4-half, half-0.4, ratio(i, rafters-1))}
					s.beam(trim, ridge.add(shift), ridge.mix(eave, 0.99).add(shift), 0.11, 0.15, top|back)
				}
			})
			s.only(lod0, func() { s.icicles(eave.add(vec{0, 0.05, -half}), eave.add(vec{0, 0.05, half}), 16) })
		})
	}
	const overhang = 0.17
	d := drift{-r.half - overhang, r.z0 - overhang, r.half + overhang, r.z1 + overhang, r.snowDepth, func(x, _ float64) float64 {
		return r.under(x) + roofThickness
	}, s.between(0, 1000)}
	s.only(lod0, func() { s.drift(d, 8, 9, curledRim) })
	s.only(lod1, func() { s.drift(d, 8, 5, eavesRim) })
	s.only(lod2, func() { s.drift(d, 2, 2, eavesRim) })
	d.x0, d.z0, d.x1, d.z1 = -r.half, r.z0, r.half, r.z1
	s.only(lod3, func() { s.drift(d, 2, 1, plainRim) })
}

// bulbs hangs a row of small lights under the roof's front edge.
func (r roof) bulbs(s *sketch) {
	const spacing, candela, radius = 0.45, 0.5, 0.03
	flame, count := pick(s, flames...), int(r.half*math.Hypot(1, r.slope)/spacing)
	for i := -count; i <= count; i++ {
		x := (r.half - 0.1) * ratio(i, count)
		s.light(vec{x, r.under(x) - 0.27 + s.jitter(0.015), r.z1 + 0.12}, flame.times(candela), radius)
	}
}

// rectangle and arch are the outlines of openings that stand on (x, y), counter-clockwise.
func rectangle(x, y, z, half, height float64) []vec {
	return []vec{{x - half, y, z}, {x + half, y, z}, {x + half, y + height, z}, {x - half, y + height, z}}
}

func arch(x, y, z, half, height float64) []vec {
	return append([]vec{{x - half, y, z}, {x + half, y, z}}, arc(vec{x, y + height - half, z}, 0, math.Pi, half, half, 6)...)
}

// surround frames an outline with a moulding that stands proud of it and goes back into the wall.
func (s *sketch) surround(p paint, outline []vec, width, proud float64) {
	n := len(outline)
	outer := func(i int) vec {
		at := outline[i%n]
		a, b := at.sub(outline[(i+n-1)%n]).unit(), outline[(i+1)%n].sub(at).unit()
		return at.add(a.add(b).cross(vec{z: width / (1 + a.dot(b))}))
	}
	forward, behind := vec{z: proud}, vec{z: -0.14}
	for i, a := range outline {
		b, c, d := outline[(i+1)%n], outer(i+1), outer(i)
		s.only(upTo1, func() { s.polygon(p, d.add(forward), c.add(forward), b.add(forward), a.add(forward)) })
		s.only(lod0, func() {
			s.polygon(p, a.add(forward), b.add(forward), b, a)
			if i > 0 { // a sill or a step hides the lowest
				s.polygon(p, c.add(forward), d.add(forward), d.add(behind), c.add(behind))
			}
		})
	}
}

// glazingBars divides a window that stands on (x, y) into lights.
func (s *sketch) glazingBars(p paint, x, y, z, half, height float64, rows int) {
	s.only(upTo2, func() { s.panel(p, x-0.03, y, x+0.03, y+height, z+0.025) })
	s.only(upTo1, func() {
		for i := 1; i < rows; i++ {
			level := y + height*ratio(i, rows)
			s.panel(p, x-half, level-0.016, x+half, level+0.016, z+0.02)
		}
	})
}

// glass is a pane with lamplight behind it, or a dark one if luminance is 0.
func glass(flame vec, luminance float64) paint {
	return paint{albedo: vec{0.03, 0.04, 0.06}, glow: flame.times(luminance)}
}

// steps lead down from a door at x, with snow at their ends where nobody treads.
func (s *sketch) steps(p paint, x, half, landing float64) {
	for i := range 3 {
		y, z := floorLevel-0.18*float64(i), landing+0.32*float64(i)
		from := z - 0.32
		if i == 0 {
			from = 0
		}
		s.only(upTo2, func() { s.box(p, vec{x - half, -foundation, from}, vec{x + half, y, z}, bottom|back) })
		s.only(lod0, func() {
			if i > 0 {
				s.ledge(x-half, from-0.1, x+half, z+0.02, y, 0.05*float64(i))
			}
		})
	}
}

// wallLantern hangs a lantern from a bracket.
func (s *sketch) wallLantern(x, y, candela float64) {
	const size, reach = 0.11, 0.42
	s.lantern(iron, vec{x, y, reach}, size, candela, 4)
	y += lanternTop * size
	s.only(upTo1, func() { s.beam(iron, vec{x, y, 0}, vec{x, y, reach + 0.06}, 0.025, 0.025, back) })
}
