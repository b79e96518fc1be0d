package scene_test

import (
	"fmt"
	"log"

	"github.com/firn/firn/assets/scene"
)

func ExampleParse() {
	sc, err := scene.Parse("yard.toml", []byte("[snow]\ndepth = 0.6\n[[lamp]]\nposition = [0.0, 3.0, 0.0]\ncandela = 120.0\n"))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(sc.Snow.Depth, sc.Lamps[0].Candela, sc.Settings.Size)
	// Output: 0.6 120 1280x720
}
