package dem

import (
	"fmt"
	"math"

	"github.com/firn/firn/assets/geotiff"
)

// The WGS 84 ellipsoid.
const (
	equatorRadius = 6378137
	flattening    = 1 / 298.257223563
	eccentricity2 = flattening * (2 - flattening)
)

const radiansPerDegree = math.Pi / 180

// placement is the size of a raster's cells on the ground, and where it lies.
type placement struct {
	cellX, cellZ float64 // metres
	lat, lon     float64 // degrees
	located      bool
}

func (p placement) Cell() (x, z float64)                  { return p.cellX, p.cellZ }
func (p placement) Location() (lat, lon float64, ok bool) { return p.lat, p.lon, p.located }

// place works out the placement of a file. A cell other than 0 overrides it.
func place(h *geotiff.Image, cell float64, warn func(string)) (placement, error) {
	dx, dy := h.DX, math.Abs(h.DY)
	x, y := h.X0+h.DX*float64(h.Width)/2, h.Y0+h.DY*float64(h.Height)/2
	p := placement{cellX: dx, cellZ: dy}
	switch system := h.System; {
	case system == geotiff.Projected:
		p = placement{cellX: dx * h.Unit, cellZ: dy * h.Unit}
	case system == geotiff.Geographic:
		p = onEllipsoid(y, x, dy, dx)
	case system == geotiff.WebMercator:
		p = fromMercator(x, y, dx, dy, 0)
	case system == geotiff.Mercator:
		p = fromMercator(x, y, dx, dy, math.Sqrt(eccentricity2))
	case cell > 0:
	case system == geotiff.Unplaced:
		p = placement{cellX: 1, cellZ: 1}
		warn("the file gives no cell size, so 1 m is assumed; set terrain.cell in a scene file to change that")
	case looksLikeDegrees(x, y, dx):
		p = onEllipsoid(y, x, dy, dx)
		warn(fmt.Sprintf("cells are %g wide with no unit, so degrees are assumed; set terrain.cell in a scene file to change that", dx))
	default:
		warn(fmt.Sprintf("cells are %g wide with no unit, so metres are assumed; set terrain.cell in a scene file to change that", dx))
	}

	p.located = p.located && math.Abs(p.lat) < 90
	switch {
	case cell > 0:
		p.cellX, p.cellZ = cell, cell
	case h.System == geotiff.Geographic && !p.located:
		return p, fmt.Errorf("it claims to be in degrees, but its centre is at latitude %g; set terrain.cell in metres, or give it the right system with gdal_translate -a_srs", y)
	case !(p.cellX > 0 && p.cellZ > 0) || math.IsInf(p.cellX+p.cellZ, 0):
		return p, fmt.Errorf("its cells are %g by %g m; set terrain.cell in metres", p.cellX, p.cellZ)
	}
	return p, nil
}

// looksLikeDegrees takes cells too small for a survey in metres, at coordinates
// that could be a longitude and a latitude, for angles.
func looksLikeDegrees(x, y, dx float64) bool {
	return dx < 0.02 && math.Abs(x) <= 360 && math.Abs(y) < 90
}

// onEllipsoid places cells of dLat by dLon degrees.
func onEllipsoid(lat, lon, dLat, dLon float64) placement {
	sin, cos := math.Sincos(lat * radiansPerDegree)
	w := 1 - eccentricity2*sin*sin
	primeVertical := equatorRadius / math.Sqrt(w)
	meridian := primeVertical * (1 - eccentricity2) / w
	return placement{
		cellX: dLon * radiansPerDegree * primeVertical * cos,
		cellZ: dLat * radiansPerDegree * meridian,
		lat:   lat, lon: math.Remainder(lon, 360), located: true,
	}
}

// fromMercator places cells of a Mercator projection with eccentricity e.
func fromMercator(x, y, dx, dy, e float64) placement {
	latitude := func(y float64) float64 {
		var sin float64
		for range 8 { // each round gains two digits
			sin = math.Tanh(y/equatorRadius + e*math.Atanh(e*sin))
		}
		return math.Asin(sin) / radiansPerDegree
	}
	const degreesPerMetre = 1 / (equatorRadius * radiansPerDegree)
	const span = 1000 // metres, over which the rate of latitude is measured
	dLat := (latitude(y+span/2) - latitude(y-span/2)) / span * dy
	return onEllipsoid(latitude(y), x*degreesPerMetre, dLat, dx*degreesPerMetre)
}
