package world_test

import (
	"fmt"
	"log"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/render/world"
	"github.com/firn/firn/snowmesh/edit"
)

// A state's field has the scene's edits and a program's own. A renderer shows them on the next
// frame that is given this state.
func ExampleState_Field() {
	sc, err := scene.Parse("yard.toml", []byte(`
terrain = { kind = "flat", size = 100 }
snow = { depth = 0.4, relief = 0 }
edit = [{ kind = "plough", path = [[0, 20], [0, -20]], width = 2.5, depth = 0.3 }]`))
	if err != nil {
		log.Fatal(err)
	}
	w, err := world.New(sc, sc.Settings)
	if err != nil {
		log.Fatal(err)
	}
	state, err := world.NewState(w)
	if err != nil {
		log.Fatal(err)
	}
	heap := edit.Edit{Kind: edit.Fill, Path: []mgl64.Vec2{{0, 5}}, Width: 1.5, Depth: 0.6, Time: state.Time()}
	if err := state.Edits().Apply(heap, w.Field.Fresh()); err != nil {
		log.Fatal(err)
	}
	snow := state.Field()
	fmt.Printf("street %.1f m, heap %.1f m, field %.1f m\n", snow.Depth(0, 0, 0), snow.Depth(0, 5, 0), snow.Depth(9, 0, 0))
	// Output: street 0.1 m, heap 0.7 m, field 0.4 m
}
