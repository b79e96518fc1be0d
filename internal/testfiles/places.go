package testfiles

import (
	"fmt"
	"strings"
)

// Placed returns the raster in a projected system, with its outer corner at west and north.
func (f TIFF) Placed(epsg uint16, west, north, cell float64) TIFF {
	f.Shorts = map[uint16][]uint16{34735: {1, 1, 0, 2, 1024, 0, 1, 1, 3072, 0, 1, epsg}}
	f.Doubles = map[uint16][]float64{33550: {cell, cell, 0}, 33922: {0, 0, 0, west, north, 0}}
	return f
}

// GPX returns a track whose segments are lists of latitude and longitude.
func GPX(segments ...[][2]float64) string {
	var text strings.Builder
	text.WriteString(`<gpx version="1.1"><trk>`)
	for _, segment := range segments {
		text.WriteString("<trkseg>\n")
		for _, p := range segment {
			fmt.Fprintf(&text, "<trkpt lat=\"%.9f\" lon=\"%.9f\"/>\n", p[0], p[1])
		}
		text.WriteString("</trkseg>")
	}
	return text.String() + "</trk></gpx>\n"
}
