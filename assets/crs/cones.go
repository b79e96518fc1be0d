package crs

import "math"

// A fan is a cone laid flat: parallels are arcs around its apex, and meridians are spokes.
// Radii have the sign of n, which is negative for a cone over the south pole.
type fan struct {
	n    float64 // the angle between two spokes, over that between their meridians
	apex float64 // its y
}

func (f fan) point(radius, lambda float64) (x, y float64) {
	sin, cos := math.Sincos(f.n * lambda)
	return radius * sin, f.apex - radius*cos
}

func (f fan) polar(x, y float64) (radius, lambda float64) {
	sign := math.Copysign(1, f.n)
	return sign * math.Hypot(x, f.apex-y), math.Atan2(sign*x, sign*(f.apex-y)) / f.n
}

// conformalCone is Lambert's conformal conic projection.
type conformalCone struct {
	ellipsoid
	fan
	equator float64 // its radius
}

func newConformalCone(el ellipsoid, p *parameters) conformalCone {
	phi1, phi2 := p.radians(parallel1), p.radians(parallel2)
	n := math.Sin(phi1)
	if math.Abs(phi1-phi2) > 1e-9 {
		n = math.Log(el.parallelRadius(phi1)/el.parallelRadius(phi2)) / (el.isometric(phi2) - el.isometric(phi1))
	}
	c := conformalCone{el, fan{n: n}, p[scale] * el.parallelRadius(phi1) / n * math.Exp(n*el.isometric(phi1))}
	c.apex = c.radius(p.radians(latitude))
	return c
}

// newPolarPlane makes the polar stereographic projection, which is a cone that is already flat.
func newPolarPlane(el ellipsoid, p *parameters) conformalCone {
	// At the pole itself the radius is 0 times infinity. Six metres from it, the limit is reached.
	phi := min(math.Abs(p.radians(parallel1)), math.Pi/2-1e-6)
	n := math.Copysign(1, p[parallel1])
	return conformalCone{el, fan{n: n}, n * p[scale] * el.parallelRadius(phi) * math.Exp(el.isometric(phi))}
}

func (c conformalCone) radius(phi float64) float64 {
	return c.equator * math.Exp(-c.n*c.isometric(phi))
}

func (c conformalCone) forward(phi, lambda float64) (x, y float64) {
	return c.point(c.radius(phi), lambda)
}

func (c conformalCone) inverse(x, y float64) (phi, lambda float64) {
	radius, lambda := c.polar(x, y)
	return c.fromIsometric(math.Log(c.equator/radius) / c.n), lambda
}

// equalAreaCone is Albers's projection.
type equalAreaCone struct {
	ellipsoid
	fan
	c float64 // the square of the equator's radius, in units of a/n
}

func newEqualAreaCone(el ellipsoid, p *parameters) equalAreaCone {
	phi1, phi2 := p.radians(parallel1), p.radians(parallel2)
	m1, m2 := el.parallelRadius(phi1)/el.a, el.parallelRadius(phi2)/el.a
	n := math.Sin(phi1)
	if math.Abs(phi1-phi2) > 1e-9 {
		n = (m1*m1 - m2*m2) / (el.zone(phi2) - el.zone(phi1))
	}
	c := equalAreaCone{el, fan{n: n}, m1*m1 + n*el.zone(phi1)}
	c.apex = c.radius(p.radians(latitude))
	return c
}

func (c equalAreaCone) radius(phi float64) float64 {
	return c.a / c.n * math.Sqrt(c.c-c.n*c.zone(phi))
}

func (c equalAreaCone) forward(phi, lambda float64) (x, y float64) {
	return c.point(c.radius(phi), lambda)
}

func (c equalAreaCone) inverse(x, y float64) (phi, lambda float64) {
	radius, lambda := c.polar(x, y)
	r := radius * c.n / c.a
	return c.fromAuthalic(math.Asin((c.c - r*r) / c.n / c.zone(math.Pi/2))), lambda
}
