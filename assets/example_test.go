package assets_test

import (
	"fmt"

	"github.com/firn/firn/assets"
)

func ExampleScene() {
	text, ok := assets.Scene("village")
	fmt.Println(assets.SceneNames(), ok, len(text) > 0)
	// Output: [alpine village] true true
}
