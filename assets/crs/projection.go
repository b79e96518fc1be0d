package crs

import "math"

// A projection takes radians, with the longitude counted from its own, to metres from its origin.
type projection interface {
	forward(phi, lambda float64) (x, y float64)
	inverse(x, y float64) (phi, lambda float64)
}

// A method is a family of projections, by the name that users see.
type method string

const (
	transverseMercator   method = "transverse Mercator"
	mercator             method = "Mercator"
	webMercator          method = "Web Mercator"
	lambertConic         method = "Lambert conformal conic"
	lambertAzimuthal     method = "Lambert azimuthal equal-area"
	albers               method = "Albers equal-area"
	obliqueMercator      method = "oblique Mercator" // counted from its centre; the Swiss grids are one
	hotine               method = "Hotine oblique Mercator"
	obliqueStereographic method = "oblique stereographic"
	polarStereographic   method = "polar stereographic"
	krovak               method = "Krovak"
)

// methodsByCode holds the EPSG codes of the methods.
var methodsByCode = map[int]method{
	9807: transverseMercator, 9804: mercator, 9805: mercator, 1024: webMercator,
	9801: lambertConic, 9802: lambertConic, 9820: lambertAzimuthal, 9822: albers,
	9812: hotine, 9815: obliqueMercator, 9809: obliqueStereographic,
	9810: polarStereographic, 9829: polarStereographic, 1041: krovak,
}

// A parameter indexes parameters. Angles come first. The table of systems has this order too.
type parameter int

const (
	latitude parameter = iota
	longitude
	parallel1
	parallel2
	azimuth
	skew
	scale
	falseEasting
	falseNorthing
	parameterCount
)

// parameters are in degrees and metres. One that a file leaves out is NaN.
type parameters [parameterCount]float64

func noParameters() (p parameters) {
	for i := range p {
		p[i] = math.NaN()
	}
	return p
}

func (p *parameters) or(which parameter, fallback float64) {
	if math.IsNaN(p[which]) {
		p[which] = fallback
	}
}

func (p *parameters) radians(which parameter) float64 { return p[which] * degree }

// complete fills in what a file may leave out.
func (p *parameters) complete(m method) {
	if m == krovak {
		p.or(azimuth, 30.28813975)
		p.or(parallel1, 78.5)
	}
	if m == polarStereographic {
		p.or(latitude, p[parallel1])
	}
	p.or(latitude, 0)
	p.or(parallel1, p[latitude])
	p.or(parallel2, p[parallel1])
	p.or(azimuth, 90)
	p.or(skew, p[azimuth])
	p.or(scale, 1)
	for _, which := range []parameter{longitude, falseEasting, falseNorthing} {
		p.or(which, 0)
	}
}

func (m method) on(el ellipsoid, p *parameters) projection {
	switch m {
	case transverseMercator:
		return newTransverse(el, p)
	case mercator:
		return cylinder{el, p[scale] * el.parallelRadius(p.radians(parallel1))}
	case webMercator:
		return cylinder{ellipsoid{a: el.a}, el.a}
	case lambertConic:
		return newConformalCone(el, p)
	case polarStereographic:
		return newPolarPlane(el, p)
	case albers:
		return newEqualAreaCone(el, p)
	case lambertAzimuthal:
		return newEqualAreaPlane(el, p)
	case obliqueMercator, hotine:
		return newObliqueCylinder(el, p, m == hotine)
	case obliqueStereographic:
		return newObliquePlane(el, p)
	case krovak:
		return newObliqueCone(el, p)
	}
	panic("crs: no projection for the method " + m)
}
