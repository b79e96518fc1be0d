package reservoir_test

import (
	"fmt"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/reservoir"
)

// Programs reach the sampler through package render. It draws some of the debug views itself.
func ExampleShows() {
	fmt.Println(reservoir.Shows(scene.ViewDisocclusion), reservoir.Shows(scene.ViewSlope))
	// Output: true false
}
