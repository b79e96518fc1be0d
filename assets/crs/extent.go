package crs

import (
	"fmt"
	"math"

	"github.com/firn/firn/internal/calc"
)

// An Extent is a box of latitudes and longitudes, in degrees. The zero value holds nothing.
type Extent struct {
	South, North float64
	West, East   float64 // one of them is beyond ±180 if the box crosses the date line
	begun        bool
}

// Add widens the box to hold a place, unless that is NaN.
func (e *Extent) Add(lat, lon float64) {
	switch {
	case !calc.Finite(lat + lon):
	case !e.begun:
		*e = Extent{lat, lat, lon, lon, true}
	default:
		lon -= 360 * math.Round((lon-(e.West+e.East)/2)/360)
		*e = Extent{min(e.South, lat), max(e.North, lat), min(e.West, lon), max(e.East, lon), true}
	}
}

// String gives the borders to about ten metres.
func (e Extent) String() string {
	return fmt.Sprintf("latitude %.4f to %.4f, longitude %.4f to %.4f", e.South, e.North, math.Remainder(e.West, 360), math.Remainder(e.East, 360))
}

// Extent returns the box around the raster's border. It is empty if the raster has no place on Earth.
func (p Placement) Extent() (e Extent) {
	if p.System == nil {
		return e
	}
	const steps = 8 // a side, which may bulge
	width, height := float64(p.Width), float64(p.Height)
	for i := range steps + 1 {
		share := float64(i) / steps
		for _, pixel := range [][2]float64{{share * width, 0}, {share * width, height}, {0, share * height}, {width, share * height}} {
			e.Add(p.System.Inverse(p.Coordinates(pixel[0], pixel[1])))
		}
	}
	return e
}

// Distance returns the metres between two places on WGS 84. It bends the straight line between
// them over a sphere, which is good to a millimetre at 10 km and to a metre at 100 km.
func Distance(lat0, lon0, lat1, lon1 float64) float64 {
	const meanRadius = 6371008.8
	chord := wgs84.geocentric(lat0*degree, lon0*degree).Sub(wgs84.geocentric(lat1*degree, lon1*degree)).Len()
	return 2 * meanRadius * math.Asin(min(1, chord/(2*meanRadius)))
}

// Around returns a system in metres east and north of a place, for a terrain that has none.
func Around(lat, lon float64) *System {
	s, _ := ParseWKT(fmt.Sprintf(`PROJCS["Local",GEOGCS["WGS 84",DATUM["WGS_1984",SPHEROID["WGS 84",6378137,298.257223563]],`+
		`PRIMEM["Greenwich",0],UNIT["degree",0.0174532925199433]],PROJECTION["Transverse_Mercator"],PARAMETER["latitude_of_origin",%.9f],`+
		`PARAMETER["central_meridian",%.9f],PARAMETER["scale_factor",1],UNIT["metre",1]]`, lat, lon)) // any numbers give valid text
	return s
}
