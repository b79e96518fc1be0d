package crs

import (
	"math"
	"math/cmplx"
)

// cylinder is Mercator's projection.
type cylinder struct {
	ellipsoid
	radius float64
}

func (c cylinder) forward(phi, lambda float64) (x, y float64) {
	return c.radius * lambda, c.radius * c.isometric(phi)
}

func (c cylinder) inverse(x, y float64) (phi, lambda float64) {
	return c.fromIsometric(y / c.radius), x / c.radius
}

// transverse is the transverse Mercator projection, by Krüger's series. Four terms keep it within
// a millimetre up to 3,000 km from its meridian.
type transverse struct {
	ellipsoid
	radius      float64 // of the circle as long as the meridian, on the map
	origin      float64 // metres north of the equator
	there, back [4]float64
}

func newTransverse(el ellipsoid, p *parameters) transverse {
	ratio := math.Sqrt(1 - el.e*el.e)
	n := (1 - ratio) / (1 + ratio)
	n2, n3, n4 := n*n, n*n*n, n*n*n*n
	t := transverse{
		ellipsoid: el,
		radius:    p[scale] * el.a / (1 + n) * (1 + n2/4 + n4/64),
		there:     [4]float64{n/2 - 2*n2/3 + 5*n3/16 + 41*n4/180, 13*n2/48 - 3*n3/5 + 557*n4/1440, 61*n3/240 - 103*n4/140, 49561 * n4 / 161280},
		back:      [4]float64{n/2 - 2*n2/3 + 37*n3/96 - n4/360, n2/48 + n3/15 - 437*n4/1440, 17*n3/480 - 37*n4/840, 4397 * n4 / 161280},
	}
	_, t.origin = t.forward(p.radians(latitude), 0)
	return t
}

func harmonics(terms [4]float64, z complex128) (sum complex128) {
	for j, term := range terms {
		sum += complex(term, 0) * cmplx.Sin(complex(float64(2*j+2), 0)*z)
	}
	return sum
}

func (t transverse) forward(phi, lambda float64) (x, y float64) {
	psi := t.isometric(phi)
	sin, cos := math.Sincos(lambda)
	z := complex(math.Atan2(math.Sinh(psi), cos), math.Atanh(sin/math.Cosh(psi)))
	z += harmonics(t.there, z)
	return t.radius * imag(z), t.radius*real(z) - t.origin
}

func (t transverse) inverse(x, y float64) (phi, lambda float64) {
	z := complex((y+t.origin)/t.radius, x/t.radius)
	z -= harmonics(t.back, z)
	sin, cos := math.Sincos(real(z))
	across := math.Sinh(imag(z))
	return t.fromIsometric(math.Asinh(sin / math.Hypot(across, cos))), math.Atan2(across, cos)
}
