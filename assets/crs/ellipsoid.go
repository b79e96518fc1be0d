package crs

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/internal/calc"
)

// An ellipsoid is a figure of the Earth. Its methods take and give radians.
type ellipsoid struct {
	a float64 // the radius of the equator, in metres
	e float64 // eccentricity
}

var wgs84 = flattened(6378137, 298.257223563)

// flattened takes an inverse flattening of 0 for a sphere, as files do.
func flattened(a, inverseFlattening float64) ellipsoid {
	if inverseFlattening == 0 {
		return ellipsoid{a: a}
	}
	f := 1 / inverseFlattening
	return ellipsoid{a, math.Sqrt(f * (2 - f))}
}

func (el ellipsoid) valid() bool { return el.a > 0 && calc.Finite(el.a) && el.e >= 0 && el.e < 0.2 }

// radii returns the metres per radian of longitude and of latitude.
func (el ellipsoid) radii(phi float64) (parallel, meridian float64) {
	sin, cos := math.Sincos(phi)
	w := 1 - el.e*el.e*sin*sin
	across := el.a / math.Sqrt(w)
	return across * cos, across * (1 - el.e*el.e) / w
}

func (el ellipsoid) parallelRadius(phi float64) float64 {
	r, _ := el.radii(phi)
	return r
}

// isometric is the latitude in which a step north is as long as the same step of longitude.
// Every conformal projection is a function of it.
func (el ellipsoid) isometric(phi float64) float64 {
	return math.Asinh(math.Tan(phi)) - el.e*math.Atanh(el.e*math.Sin(phi))
}

func (el ellipsoid) fromIsometric(psi float64) float64 {
	spherical := psi
	for range 7 { // each round gains two digits
		spherical = psi + el.e*math.Atanh(el.e*math.Tanh(spherical))
	}
	return gudermann(spherical)
}

// gudermann takes an isometric latitude on a sphere to the latitude.
func gudermann(psi float64) float64 { return math.Atan(math.Sinh(psi)) }

// zone is the area between the equator and a latitude, in units of πa².
func (el ellipsoid) zone(phi float64) float64 {
	sin, e := math.Sin(phi), el.e
	if e == 0 {
		return 2 * sin
	}
	return (1 - e*e) * (sin/(1-e*e*sin*sin) + math.Atanh(e*sin)/e)
}

// authalic is the latitude on the sphere of equal area.
func (el ellipsoid) authalic(phi float64) float64 {
	return math.Asin(mgl64.Clamp(el.zone(phi)/el.zone(math.Pi/2), -1, 1))
}

func (el ellipsoid) fromAuthalic(beta float64) float64 {
	phi := beta
	for range 5 { // each round gains two digits
		phi += beta - el.authalic(phi)
	}
	return phi
}

// geocentric returns the point of the surface in metres from the Earth's centre.
func (el ellipsoid) geocentric(phi, lambda float64) mgl64.Vec3 {
	r := el.parallelRadius(phi)
	sin := math.Sin(phi)
	z := el.a * (1 - el.e*el.e) * sin / math.Sqrt(1-el.e*el.e*sin*sin)
	return mgl64.Vec3{r * math.Cos(lambda), r * math.Sin(lambda), z}
}

// geodetic undoes geocentric for a point near the surface, by Bowring's formula.
func (el ellipsoid) geodetic(p mgl64.Vec3) (phi, lambda float64) {
	e2 := el.e * el.e
	b, r := el.a*math.Sqrt(1-e2), math.Hypot(p[0], p[1])
	sin, cos := math.Sincos(math.Atan2(p[2]*el.a, r*b))
	return math.Atan2(p[2]+e2/(1-e2)*b*sin*sin*sin, r-e2*el.a*cos*cos*cos), math.Atan2(p[1], p[0])
}
