// Terrain writes a rough mountain range at 1 m as a tiled Deflate BigTIFF with overviews, and
// beside it a scene whose camera stands on the valley's floor. It is what streaming is measured on.
//
//	go run ./tools/terrain -side 32768 -o large.tif
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

const mostSide = 1 << 16

func main() {
	side := flag.Int("side", 32768, "samples along a side, 1 m apart")
	seed := flag.Uint64("seed", 1, "seed of the range")
	out := flag.String("o", "large.tif", "file to write; the scene takes its name, with .toml")
	flag.Parse()
	if err := generate(*out, *side, *seed); err != nil {
		fmt.Fprintln(os.Stderr, "terrain:", err)
		os.Exit(1)
	}
}

func generate(path string, side int, seed uint64) error {
	if side < tileSide || side > mostSide || side%tileSide != 0 {
		return fmt.Errorf("-side is %d; give a multiple of %d, up to %d", side, tileSide, mostSide)
	}
	land, err := newRelief(side, seed)
	if err != nil {
		return err
	}
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	if err := errors.Join(writeTIFF(file, side, land.tile), file.Close()); err != nil {
		return errors.Join(err, os.Remove(path))
	}
	scene := fmt.Sprintf(sceneText, strconv.Quote(filepath.Base(path)))
	return os.WriteFile(strings.TrimSuffix(path, filepath.Ext(path))+".toml", []byte(scene), 0o666)
}

// The camera's heading crosses the pages at a slant, which brings more of them into range.
const sceneText = `version = 1

[terrain]
file = %s

[snow]
depth = 0.6
wind = { from = 300.0, speed = 7.0 }

[sky]
sun = [225.0, 16.0]

[camera]
position = [0.0, 0.0]
look_at = [60.0, -100.0]
`
