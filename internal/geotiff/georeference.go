package geotiff

import (
	"fmt"
	"math"

	"github.com/firn/firn/assets/crs"
	"github.com/firn/firn/internal/calc"
)

// A Georeference places a raster on the Earth.
type Georeference struct {
	// CRS is nil if the file does not say what its coordinates are.
	CRS *crs.System
	// X0 and Y0 are the coordinates of the outer corner of the first sample's cell,
	// even in a file that counts from its centre.
	X0, Y0 float64
	// DX and DY are the steps to the next column and row, or 0 if the file gives no
	// coordinates. DX is positive, and DY is negative when north is at the top.
	DX, DY float64
}

func readGeoKeys(d *directory) crs.GeoKeys {
	keys := crs.GeoKeys{Doubles: d.doubles(tagGeoDoubles), Text: d.text(tagGeoText)}
	for _, v := range d.integers(tagGeoKeys, maxValues) {
		keys.Directory = append(keys.Directory, uint16(v))
	}
	return keys
}

// pixelIsPoint reports whether coordinates count from the centre of the first cell.
func pixelIsPoint(keys crs.GeoKeys) bool {
	const rasterType, point = 1025, 2
	for n := 4; n+4 <= len(keys.Directory); n += 4 {
		if key := keys.Directory[n:]; key[0] == rasterType && key[1] == 0 {
			return key[3] == point
		}
	}
	return false
}

func (im *Image) readGeoreference(d *directory) error {
	keys := readGeoKeys(d)
	im.CRS = crs.FromGeoKeys(keys)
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
	if !calc.Finite(im.X0+im.Y0+im.DX+im.DY) || im.DX == 0 || im.DY == 0 {
		return damaged(fmt.Sprintf("its cells are %g by %g, from (%g, %g)", im.DX, im.DY, im.X0, im.Y0))
	}
	if im.DX < 0 {
		return &UnsupportedError{"a grid that runs from east to west", warp}
	}
	if pixelIsPoint(keys) {
		im.X0, im.Y0 = im.X0-im.DX/2, im.Y0-im.DY/2
	}
	return nil
}
