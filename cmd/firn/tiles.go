package main

import (
	"fmt"

	"github.com/firn/firn/assets"
	"github.com/firn/firn/assets/dem"
	"github.com/firn/firn/assets/scene"
)

// tileArgs lets an elevation model be followed by its neighbours, as in tiles/*.tif.
type tileArgs struct {
	Tiles []string `arg:"" optional:"" help:"More elevation files that adjoin the first."`
}

// isTerrain reports whether an argument names an elevation model. A built-in scene beats a
// folder of the same name.
func isTerrain(name string) bool {
	_, builtIn := assets.Scene(name)
	return !builtIn && dem.IsFile(name)
}

func (t tileArgs) check(first string) error {
	for _, tile := range t.Tiles {
		if !isTerrain(first) || !dem.IsFile(tile) {
			return usageError(fmt.Errorf("unexpected argument %q; name one scene, or several elevation files", tile))
		}
	}
	return nil
}

// load reads the scene that the first argument names, with the tiles that follow it.
func (t tileArgs) load(first string) (*scene.Scene, error) {
	if err := t.check(first); err != nil {
		return nil, err
	}
	sc, err := scene.Load(first)
	if err == nil && len(t.Tiles) > 0 {
		sc.Terrain.Tiles = t.Tiles
	}
	return sc, err
}
