package stream_test

import (
	"fmt"
	"log"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/assets/dem"
	"github.com/firn/firn/snowmesh/field"
	"github.com/firn/firn/snowmesh/stream"
)

func ExampleStreamer() {
	f, err := field.New(dem.Flat(1000), field.Snow{Depth: 0.4})
	if err != nil {
		log.Fatal(err)
	}
	pages := stream.New(stream.Ground(f), stream.Config{})
	defer pages.Close()
	here := mgl64.Vec2{}
	before := pages.Walkable(here)
	pages.Update(stream.Camera{})
	pages.WaitWalkable()
	fmt.Println(before, pages.Walkable(here))
	// Output: false true
}
