package field_test

import (
	"fmt"
	"log"
	"math"

	"github.com/firn/firn/assets/dem"
	"github.com/firn/firn/snowmesh/field"
)

func ExampleField_Depth() {
	f, err := field.New(dem.Flat(100), field.Snow{Depth: 0.4, Fall: 0.1, Line: math.Inf(-1)})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.2f m now, and %.2f m in an hour\n", f.Depth(0, 0, 0), f.Depth(0, 0, 3600))
	// Output: 0.40 m now, and 0.50 m in an hour
}
