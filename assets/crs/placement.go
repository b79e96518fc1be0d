package crs

import (
	"math"

	"github.com/firn/firn/internal/calc"
)

// scaleTolerance is how far a projection's lengths may be from those on the ground and still be
// taken as they are, so that a 5 m survey has 5 m cells. National grids are made to stay within it.
const scaleTolerance = 0.015

// A Placement says where a raster lies, with north at the top. The zero value is nowhere.
type Placement struct {
	System        *System // nil if the file does not say what its coordinates are
	West, North   float64 // the outer corner of the first sample's cell
	DX, DY        float64 // the size of a cell, both positive
	Width, Height int     // samples
}

// Pixel returns where coordinates lie on the raster, in cells from its outer north-west corner.
func (p Placement) Pixel(x, y float64) (column, row float64) {
	if p.System != nil && p.System.geographic {
		// The raster may cross the date line, or count longitudes up to 360.
		middle, _ := p.middle()
		x = middle + math.Remainder(x-middle, 360/p.System.unit)
	}
	return (x - p.West) / p.DX, (p.North - y) / p.DY
}

// Coordinates undoes [Placement.Pixel].
func (p Placement) Coordinates(column, row float64) (x, y float64) {
	return p.West + column*p.DX, p.North - row*p.DY
}

func (p Placement) middle() (x, y float64) {
	return p.Coordinates(float64(p.Width)/2, float64(p.Height)/2)
}

// Centre returns the middle of the raster in degrees on WGS 84, if that is known.
func (p Placement) Centre() (lat, lon float64, ok bool) {
	if p.System == nil {
		return 0, 0, false
	}
	x, y := p.middle()
	if p.System.geographic && !(math.Abs(y*p.System.unit) < 90) {
		return 0, 0, false
	}
	if lat, lon = p.System.Inverse(x, y); !calc.Finite(lat + lon) {
		return 0, 0, false
	}
	return lat, lon, true
}

// Cell returns the size of a cell in metres on the ground, at the centre. A projection other than
// Mercator's keeps its own lengths where they are within 1.5% of those.
func (p Placement) Cell() (x, z float64) {
	s := p.System
	if s == nil {
		return p.DX, p.DY
	}
	if s.geographic {
		_, y := p.middle()
		east, north := s.datum.radii(y * s.unit * degree)
		return p.DX * s.unit * degree * east, p.DY * s.unit * degree * north
	}
	x, z = p.DX*s.unit, p.DY*s.unit
	east, north, ok := p.steps()
	if !ok {
		return x, z
	}
	// The inverse of the matrix of the two steps gives the ground under a step along each axis.
	area := math.Abs(east[0]*north[1] - east[1]*north[0])
	scaleX, scaleZ := math.Hypot(east[1], north[1])/area, math.Hypot(east[0], north[0])/area
	if s.method != mercator && s.method != webMercator && max(math.Abs(scaleX-1), math.Abs(scaleZ-1)) <= scaleTolerance {
		return x, z
	}
	return x * scaleX, z * scaleZ
}

// Convergence returns the direction of true north at the centre, in degrees clockwise from the
// top of the raster. It is 0 where that is not known.
func (p Placement) Convergence() float64 {
	if p.System == nil || p.System.geographic {
		return 0
	}
	_, north, ok := p.steps()
	if !ok {
		return 0
	}
	return math.Atan2(north[0], north[1]) / degree
}

// steps returns the metres on a projected grid of a metre east and a metre north on the ground.
func (p Placement) steps() (east, north [2]float64, ok bool) {
	s := p.System
	if s.err != nil {
		return east, north, false
	}
	const reach = 20 // metres to either side
	lat, lon := s.unproject(p.middle())
	lat = max(-89.99, min(89.99, lat)) // a pole has no north
	parallel, meridian := s.datum.radii(lat * degree)
	step := func(dLat, dLon float64) [2]float64 {
		x0, y0 := s.project(lat-dLat, lon-dLon)
		x1, y1 := s.project(lat+dLat, lon+dLon)
		return [2]float64{(x1 - x0) * s.unit / (2 * reach), (y1 - y0) * s.unit / (2 * reach)}
	}
	east, north = step(0, reach/parallel/degree), step(reach/meridian/degree, 0)
	area := east[0]*north[1] - east[1]*north[0]
	return east, north, calc.Finite(area) && area != 0
}
