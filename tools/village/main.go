// Village writes the built-in village scene, which has too many parts to place by hand.
//
//	go run ./tools/village assets/scenes/village.toml
package main

import (
	"log"
	"os"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: village FILE.toml")
	}
	if err := os.WriteFile(os.Args[1], []byte(compose()), 0o644); err != nil {
		log.Fatal(err)
	}
}
