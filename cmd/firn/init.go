package main

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/firn/firn/assets/dem"
	"github.com/firn/firn/assets/gltf"
	"github.com/firn/firn/internal/starter"
)

type initCmd struct {
	File string `arg:"" help:"An elevation model, a folder of tiles or a glTF model."`
}

func (c *initCmd) Run(env *environment) error {
	write := starter.Terrain
	if gltf.IsFile(c.File) {
		write = starter.Model
	} else if !dem.IsFile(c.File) {
		if _, err := os.Stat(c.File); err != nil {
			return fmt.Errorf("%s: there is no such file; name an elevation model or a glTF model", c.File)
		}
		return fmt.Errorf("%s is neither an elevation model nor a glTF model; name one, such as valley.tif or lodge.glb", c.File)
	}
	path := c.File
	if filepath.Base(path) == path && filepath.Ext(path) == "" {
		path = "./" + path // a folder may be named as a built-in scene is
	}
	written, err := pathFrom(env.stdout, path)
	if err != nil {
		return err
	}
	return write(env.stdout, path, written, env.warn)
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
