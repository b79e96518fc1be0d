package gpx_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/firn/firn/internal/gpx"
)

func ExampleRead() {
	track, err := gpx.Read("north.gpx", strings.NewReader(`<gpx><trk><trkseg>
		<trkpt lat="47.00" lon="10"/><trkpt lat="47.01" lon="10"/></trkseg></trk></gpx>`))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%d points, %.1f km\n", track.Count(), track.Length()/1000)
	// Output: 2 points, 1.1 km
}
