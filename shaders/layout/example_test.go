package layout_test

import (
	"fmt"

	"github.com/firn/firn/shaders/layout"
)

// Shaders get heights as whole numbers, and know this constant as HEIGHT_UNIT.
func Example() {
	fmt.Println("1,500 m is", int32(1500/layout.HeightUnit))
	// Output: 1,500 m is 98304000
}
