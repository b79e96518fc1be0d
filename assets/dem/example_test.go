package dem_test

import (
	"fmt"
	"image"
	"log"

	"github.com/firn/firn/assets/dem"
)

func ExampleFunction() {
	ramp := dem.Function(3, 3, 10, func(x, _ float64) float64 { return 2000 + x/10 })
	row := make([]float32, 3)
	if err := ramp.Read(image.Rect(0, 0, 3, 1), row); err != nil {
		log.Fatal(err)
	}
	fmt.Println(row)
	// Output: [1999 2000 2001]
}
