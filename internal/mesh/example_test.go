package mesh_test

import (
	"fmt"
	"log"

	"github.com/firn/firn/internal/mesh"
)

func ExampleGenerate() {
	rock, err := mesh.Generate("rock", 7)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(rock.Class, rock.Bounds.Max.Y() > 0)
	// Output: rock true
}
