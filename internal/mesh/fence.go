package mesh

// drawFence draws a panel along X. Its posts stand in from its ends and its rails end at fixed
// heights, so that panels of any seeds line up into an evenly spaced fence.
func drawFence(s *sketch) {
	const half, sunk, postRadius = 1.25, 0.8, 0.07
	s.errors = []float32{0, 0.03, 0.1}
	s.stands(half, postRadius, sunk)
	s.mass(Slatted, half, postRadius, 0, 1.3)
	wood := paint{pattern: timber, albedo: vec{0.13, 0.085, 0.052}.mix(vec{0.15, 0.13, 0.11}, s.between(0, 1))}
	pole := func(a, b vec, radius float64) {
		p := wood.times(s.between(0.75, 1.2))
		s.only(lod0, func() { s.log(p, a, b, radius, 7, noFaces) })
		s.only(lod1, func() { s.log(p, a, b, 1.1*radius, 4, noFaces) })
		s.only(lod2, func() { s.log(p, a, b, 1.2*radius, 3, ends) })
	}
	for _, x := range []float64{-half / 2, half / 2} {
		head := vec{x + s.jitter(0.06), s.between(1.42, 1.56), s.jitter(0.02)}
		pole(vec{x, -sunk, 0}, head, postRadius*s.between(0.9, 1.15))
		depth := s.between(0.08, 0.14)
		s.only(lod0, func() { s.cushion(head.raised(-0.01), 1.3*postRadius, depth, 8) })
		s.only(lod1, func() {
			s.lathe(snow, head, 5, ring{1.4 * postRadius, 0}, ring{1.1 * postRadius, 0.7 * depth}, ring{0, depth})
		})
	}
	if s.chance(0.4) { // a brace
		x := pick(s, -half, half) / 2
		pole(vec{x, 0.2, -0.1}, vec{-x, 1.3, -0.1}, 0.04)
	}
	for _, y := range []float64{0.78, 1.22} {
		const z = 0.09
		a, b, radius := vec{-half, y + s.jitter(0.035), z}, vec{half, y + s.jitter(0.035), z}, s.between(0.042, 0.056)
		pole(a, b, radius)
		d := drift{-half, z - radius, half, z + radius, 0.03 + y*s.between(0.04, 0.07), func(x, _ float64) float64 {
			return mix(a.y, b.y, (x+half)/(2*half)) + 0.55*radius
		}, s.between(0, 1000)}
		s.only(lod0, func() { s.drift(d, 8, 0, roundRim) })
		s.only(lod1|lod2, func() { s.drift(d, 1, 0, plainRim) })
	}
}
