package render_test

import (
	"fmt"
	"log"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/render"
	"github.com/firn/firn/render/world"
)

func Example() {
	sc, err := scene.Parse("plain.toml", []byte(`
terrain = { kind = "flat", size = 4.0 }
snow = { relief = 0.0 }
sky = { model = "none" }
camera = { position = [0.0, 2.4, 0.0], look_at = [0.0, 0.0, 0.0] }
render = { size = "3x3" }`))
	if err != nil {
		log.Fatal(err)
	}
	w, err := world.New(sc, sc.Settings)
	if err != nil {
		log.Fatal(err)
	}
	r, err := render.New(w, render.Options{Settings: sc.Settings})
	if err != nil {
		log.Fatal(err)
	}
	pending, err := r.Capture(render.Frame{Camera: w.Camera}, render.Request{AOVs: []render.AOV{render.AOVDepth}})
	if err != nil {
		log.Fatal(err)
	}
	picture, err := pending.Wait()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("the snow is %.1f m below; %v\n", picture.AOVs[0].Data[4], r.Close())
	// Output: the snow is 2.0 m below; <nil>
}
