package crs

import "math"

// The projections here go by way of a sphere, which can be turned to put any place on top.

// A zenith is the latitude on a sphere, at longitude 0, that is turned to the top.
type zenith struct{ sin, cos float64 }

func zenithAt(phi float64) zenith { return zenith{math.Sin(phi), math.Cos(phi)} }

// local returns the unit vector of a place, along the directions that hold at the zenith.
func (z zenith) local(phi, lambda float64) (east, north, up float64) {
	sin, cos := math.Sincos(phi)
	out := cos * math.Cos(lambda)
	return cos * math.Sin(lambda), z.cos*sin - z.sin*out, z.sin*sin + z.cos*out
}

// global undoes local, for a vector of any length.
func (z zenith) global(east, north, up float64) (phi, lambda float64) {
	out := z.cos*up - z.sin*north
	return math.Atan2(z.sin*up+z.cos*north, math.Hypot(east, out)), math.Atan2(east, out)
}

// gaussSphere is the conformal sphere that fits the ellipsoid best at one latitude.
type gaussSphere struct {
	el            ellipsoid
	zenith        zenith
	radius        float64 // on the map
	stretch, lift float64 // of isometric coordinates
}

func newGaussSphere(el ellipsoid, p *parameters) gaussSphere {
	phi, e2 := p.radians(latitude), el.e*el.e
	sin, cos := math.Sincos(phi)
	stretch := math.Sqrt(1 + e2*cos*cos*cos*cos/(1-e2))
	return gaussSphere{
		el: el, zenith: zenithAt(math.Asin(sin / stretch)), radius: p[scale] * el.a * math.Sqrt(1-e2) / (1 - e2*sin*sin),
		stretch: stretch, lift: math.Atanh(sin/stretch) - stretch*el.isometric(phi),
	}
}

func (g gaussSphere) local(phi, lambda float64) (east, north, up float64) {
	return g.zenith.local(gudermann(g.stretch*g.el.isometric(phi)+g.lift), g.stretch*lambda)
}

func (g gaussSphere) global(east, north, up float64) (phi, lambda float64) {
	phi, lambda = g.zenith.global(east, north, up)
	return g.el.fromIsometric((math.Asinh(math.Tan(phi)) - g.lift) / g.stretch), lambda / g.stretch
}

// turn returns a vector's parts to the right of a heading and along it.
func turn(east, north, heading float64) (right, along float64) {
	sin, cos := math.Sincos(heading)
	return east*cos - north*sin, east*sin + north*cos
}

// obliqueCylinder is the oblique Mercator projection.
type obliqueCylinder struct {
	gaussSphere
	azimuth, skew float64 // of the central line: on the ground, and on the map
	start         float64 // radians along that line, from the origin to the centre
}

func newObliqueCylinder(el ellipsoid, p *parameters, fromEquator bool) obliqueCylinder {
	c := obliqueCylinder{gaussSphere: newGaussSphere(el, p), azimuth: p.radians(azimuth), skew: p.radians(skew)}
	// A line that runs due east is a Swiss grid, whichever of the two methods a file names.
	if cos := math.Cos(c.azimuth); fromEquator && math.Abs(cos) > 1e-6 {
		c.start = math.Atan(c.zenith.sin / c.zenith.cos / cos)
	}
	return c
}

func (c obliqueCylinder) forward(phi, lambda float64) (x, y float64) {
	east, north, up := c.local(phi, lambda)
	right, along := turn(east, north, c.azimuth)
	return turn(c.radius*math.Atanh(right), c.radius*(math.Atan2(along, up)+c.start), -c.skew)
}

func (c obliqueCylinder) inverse(x, y float64) (phi, lambda float64) {
	v, u := turn(x/c.radius, y/c.radius, c.skew)
	along, up := math.Sincos(u - c.start)
	east, north := turn(math.Sinh(v), along, -c.azimuth)
	return c.global(east, north, up)
}

// obliquePlane is the oblique stereographic projection.
type obliquePlane struct{ gaussSphere }

func newObliquePlane(el ellipsoid, p *parameters) obliquePlane {
	return obliquePlane{newGaussSphere(el, p)}
}

func (o obliquePlane) forward(phi, lambda float64) (x, y float64) {
	east, north, up := o.local(phi, lambda)
	k := 2 * o.radius / (1 + up)
	return k * east, k * north
}

func (o obliquePlane) inverse(x, y float64) (phi, lambda float64) {
	x, y = x/o.radius, y/o.radius
	return o.global(x, y, 1-(x*x+y*y)/4)
}

// obliqueCone is Křovák's projection, with axes to the east and the north.
type obliqueCone struct {
	gaussSphere
	cone conformalCone
}

func newObliqueCone(el ellipsoid, p *parameters) obliqueCone {
	g := newGaussSphere(el, p)
	g.zenith = zenithAt(math.Pi/2 - p.radians(azimuth))
	touching := parameters{latitude: 90, parallel1: p[parallel1], parallel2: p[parallel1], scale: 1}
	return obliqueCone{g, newConformalCone(ellipsoid{a: g.radius}, &touching)}
}

func (o obliqueCone) forward(phi, lambda float64) (x, y float64) {
	east, north, up := o.local(phi, lambda)
	return o.cone.forward(math.Atan2(up, math.Hypot(east, north)), math.Atan2(east, -north))
}

func (o obliqueCone) inverse(x, y float64) (phi, lambda float64) {
	phi, lambda = o.cone.inverse(x, y)
	return o.global(math.Sin(lambda), -math.Cos(lambda), math.Tan(phi))
}

// equalAreaPlane is Lambert's azimuthal projection.
type equalAreaPlane struct {
	el               ellipsoid
	zenith           zenith
	radiusX, radiusY float64 // they differ so that the centre keeps its shape
}

func newEqualAreaPlane(el ellipsoid, p *parameters) equalAreaPlane {
	phi := p.radians(latitude)
	z, radius := zenithAt(el.authalic(phi)), el.a*math.Sqrt(el.zone(math.Pi/2)/2)
	widen := 1.0
	if z.cos > 1e-4 {
		widen = el.parallelRadius(phi) / (radius * z.cos)
	}
	return equalAreaPlane{el, z, radius * widen, radius / widen}
}

func (e equalAreaPlane) forward(phi, lambda float64) (x, y float64) {
	east, north, up := e.zenith.local(e.el.authalic(phi), lambda)
	k := math.Sqrt(2 / (1 + up))
	return e.radiusX * k * east, e.radiusY * k * north
}

func (e equalAreaPlane) inverse(x, y float64) (phi, lambda float64) {
	x, y = x/e.radiusX, y/e.radiusY
	r2 := x*x + y*y
	k := math.Sqrt(1 - r2/4)
	beta, lambda := e.zenith.global(k*x, k*y, 1-r2/2)
	return e.el.fromAuthalic(beta), lambda
}
