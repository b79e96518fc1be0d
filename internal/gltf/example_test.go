package gltf_test

import (
	"fmt"
	"log"

	"github.com/firn/firn/internal/gltf"
)

func ExampleRead() {
	model, err := gltf.Read("testdata/triangle.gltf")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(model.Triangles, model.Bounds.Max.X(), model.Bounds.Max.Y())
	// Output: 1 4 3
}
