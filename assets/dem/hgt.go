package dem

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"

	"github.com/firn/firn/assets/crs"
)

// srtmName matches the south-west corner of a tile, such as N42E001.
var srtmName = regexp.MustCompile(`([NS])(\d\d)([EW])(\d\d\d)`)

// parseSRTM reads a tile of one degree, whose outer samples lie on its edges.
func (op *opener) parseSRTM(f *file) (*raster, error) {
	width := squareSide(f.size, 2)
	height := width
	if f.size == 2*1801*3601 { // beyond 50° some have every second column
		width, height = 1801, 3601
	}
	if width < 2 {
		return nil, damaged("SRTM tile", "it has %d bytes, and a whole one has 2,884,802 or 25,934,402", f.size)
	}
	r, err := binaryRaster(f, width, height, number{bytes: 2, signed: true, bigEndian: true}, 0)
	if err != nil {
		return nil, err
	}
	r.HasNoData, r.NoData = true, -32768
	dx, dy := 1/float64(width-1), 1/float64(height-1)

	south, west, named := srtmCorner(f.stem())
	if !named && f.packed() {
		south, west, named = srtmCorner(f.onDisk)
	}
	if !named {
		const metresPerDegree = 111_200
		r.likelyCell = dy * metresPerDegree
		op.warn(f.name, "only its name could place it on Earth, and the ground comes out too wide from west to east without that; give it its first name back, such as N42E001.hgt")
		return r, nil
	}
	r.place.System = crs.EPSG(4326)
	return r, r.setGrid(west-dx/2, south+1+dy/2, dx, -dy)
}

func srtmCorner(name string) (south, west float64, ok bool) {
	parts := srtmName.FindStringSubmatch(strings.ToUpper(name))
	if parts == nil {
		return 0, 0, false
	}
	degrees := func(side, digits string) float64 {
		v, _ := strconv.Atoi(digits) // the pattern lets only digits through
		return float64(v * cmp.Or(map[string]int{"S": -1, "W": -1}[side], 1))
	}
	south, west = degrees(parts[1], parts[2]), degrees(parts[3], parts[4])
	return south, west, south >= -90 && south < 90 && west >= -180 && west <= 180
}
