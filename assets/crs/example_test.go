package crs_test

import (
	"fmt"

	"github.com/firn/firn/assets/crs"
)

func ExampleEPSG() {
	east, north := crs.EPSG(32632).Forward(0, 9) // the origin of UTM zone 32
	fmt.Printf("%.0f %.0f\n", east, north)
	// Output: 500000 0
}
