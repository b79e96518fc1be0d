package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/firn/firn/assets/dem"
	"github.com/firn/firn/internal/gltf"
	"github.com/firn/firn/internal/starter"
)

type initCmd struct {
	File string `arg:"" help:"An elevation model, a folder of tiles or a glTF model."`
	tileArgs
}

func (c *initCmd) Run(env *environment) error {
	if _, err := os.Stat(c.File); errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s: there is no such file; name an elevation model or a glTF model", c.File)
	}
	if !gltf.IsFile(c.File) && !dem.IsFile(c.File) {
		return fmt.Errorf("%s is neither an elevation model nor a glTF model; name one, such as valley.tif or lodge.glb", c.File)
	}
	first := c.File
	if !gltf.IsFile(first) && !isTerrain(first) {
		first = "./" + first // a folder that is named as a built-in scene is
	}
	sc, err := c.load(first)
	if err != nil {
		return err
	}
	written := append([]string{first}, c.Tiles...)
	for n := range written {
		if written[n], err = pathFrom(env.stdout, written[n]); err != nil {
			return err
		}
	}
	if sc.Terrain.File == "" {
		return starter.Model(env.stdout, sc, written[0], env.warn)
	}
	w, err := env.openWorld(sc, sc.Settings)
	if err != nil {
		return err
	}
	for _, warning := range w.Warnings {
		env.warn(warning)
	}
	return starter.Terrain(env.stdout, sc, w, written)
}

// pathFrom returns how a scene that is written to out should name a file. The path is relative
// if the scene goes to the file's folder or one above it, and otherwise works from anywhere.
func pathFrom(out io.Writer, file string) (string, error) {
	absolute, err := filepath.Abs(file)
	scene, ok := out.(*os.File)
	if err != nil || !ok {
		return absolute, err
	}
	target, err := scene.Stat()
	if err != nil || !target.Mode().IsRegular() {
		return absolute, nil //nolint:nilerr // where it goes is unknown
	}
	for dir := absolute; dir != filepath.Dir(dir); {
		dir = filepath.Dir(dir)
		entries, _ := os.ReadDir(dir) // one that cannot be listed is passed over
		if slices.ContainsFunc(entries, func(entry os.DirEntry) bool {
			info, err := entry.Info()
			return err == nil && os.SameFile(info, target)
		}) {
			return filepath.Rel(dir, absolute)
		}
	}
	return absolute, nil
}
