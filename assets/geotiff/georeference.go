package geotiff

import (
	"fmt"
	"math"
	"strings"
)

// A System is a kind of coordinates.
type System int

// The systems that differ in how a step on the raster becomes metres.
const (
	Unplaced    System = iota // the file gives no coordinates
	Undeclared                // it gives coordinates, and does not say of what
	Projected                 // lengths, close to those on the ground
	Geographic                // degrees of longitude and latitude
	WebMercator               // metres at the equator, by the formulae for a sphere
	Mercator                  // metres at the equator, by those for the WGS 84 ellipsoid
)

// A Georeference places a raster on the Earth.
type Georeference struct {
	System System
	// X0 and Y0 are the coordinates of the outer corner of the first sample's cell,
	// even in a file that counts from its centre.
	X0, Y0 float64
	// DX and DY are the steps to the next column and row. DX is positive, and DY is
	// negative when north is at the top.
	DX, DY float64
	// Unit is the length of the unit of Projected coordinates, in metres.
	Unit float64
	// HeightUnit is that of the values, or 0 if the file does not say.
	HeightUnit float64
}

// GeoTIFF keys.
const (
	keyModelType      = 1024
	keyRasterType     = 1025
	keyAngularUnit    = 2054
	keyProjectedCRS   = 3072
	keyLinearUnit     = 3076
	keyLinearUnitSize = 3077
	keyVerticalCRS    = 4096
	keyVerticalUnit   = 4099

	userDefined = 32767
)

// geoKeys holds the keys that are numbers.
type geoKeys map[uint64]float64

func (k geoKeys) code(key uint64) int { return int(k[key]) }

func readGeoKeys(d *directory) geoKeys {
	keys := make(geoKeys)
	table, doubles := d.integers(tagGeoKeys, maxValues), d.doubles(tagGeoDoubles)
	for n := 4; n+4 <= len(table); n += 4 {
		switch key, location, value := table[n], table[n+1], table[n+3]; {
		case location == 0:
			keys[key] = float64(value)
		case location == uint64(tagGeoDoubles) && value < uint64(len(doubles)):
			keys[key] = doubles[value]
		}
	}
	return keys
}

func (im *Image) readPlacement(d *directory, keys geoKeys) error {
	scale, tie, matrix := d.doubles(tagPixelScale), d.doubles(tagTiepoints), d.doubles(tagTransformation)
	switch {
	case len(scale) >= 2 && scale[0] != 0 && scale[1] != 0:
		// Writers that give a negative scale in y mean north up all the same.
		im.DX, im.DY = scale[0], -math.Abs(scale[1])
		if len(tie) >= 6 {
			im.X0, im.Y0 = tie[3]-tie[0]*im.DX, tie[4]-tie[1]*im.DY
		}
	case len(matrix) == 16:
		im.DX, im.X0, im.DY, im.Y0 = matrix[0], matrix[3], matrix[5], matrix[7]
		if math.Abs(matrix[1])+math.Abs(matrix[4]) > 1e-9*math.Abs(im.DX) {
			return &UnsupportedError{"a rotated grid", warp}
		}
	case len(tie) > 6:
		return &UnsupportedError{"placement by ground control points", warp}
	default:
		return nil
	}
	if !finite(im.X0+im.Y0+im.DX+im.DY) || im.DX == 0 || im.DY == 0 {
		return damaged(fmt.Sprintf("its cells are %g by %g, from (%g, %g)", im.DX, im.DY, im.X0, im.Y0))
	}
	if im.DX < 0 {
		return &UnsupportedError{"a grid that runs from east to west", warp}
	}
	const pixelIsPoint = 2
	if keys.code(keyRasterType) == pixelIsPoint {
		im.X0, im.Y0 = im.X0-im.DX/2, im.Y0-im.DY/2
	}
	im.System = Undeclared
	return nil
}

func (im *Image) readSystem(d *directory, keys geoKeys) error {
	const (
		projected, geographic = 1, 2
		degree, anyDegree     = 9102, 9122
	)
	model, crs, unit := keys.code(keyModelType), keys.code(keyProjectedCRS), keys.code(keyLinearUnit)
	switch {
	case model == geographic:
		if angle := keys.code(keyAngularUnit); angle != 0 && angle != degree && angle != anyDegree {
			return &UnsupportedError{fmt.Sprintf("angular unit EPSG:%d", angle), warp + " -t_srs EPSG:4326"}
		}
		im.System = Geographic
	case crs == 3857 || crs == 3785 || namesWebMercator(d.text(tagGeoText)):
		im.System = WebMercator
	case crs == 3395:
		im.System = Mercator
	case model == projected || crs != 0 || unit != 0:
		if unit == 0 {
			unit = unitOfSystem(crs)
		}
		im.System, im.Unit = Projected, unitLengths[unit]
		if unit == userDefined {
			im.Unit = keys[keyLinearUnitSize]
		}
		if !finite(im.Unit) || im.Unit <= 0 {
			return &UnsupportedError{fmt.Sprintf("linear unit EPSG:%d", unit), warp + " -t_srs EPSG:4326"}
		}
	}
	return nil
}

// namesWebMercator knows the projection in files that give it no EPSG code.
func namesWebMercator(citations string) bool {
	text := strings.NewReplacer("_", " ", "-", " ").Replace(strings.ToLower(citations))
	return strings.Contains(text, "pseudo mercator") || strings.Contains(text, "web mercator")
}

func finite(v float64) bool { return math.Abs(v) <= math.MaxFloat64 }
