// Package assets holds the scenes that are built into Firn. They are ordinary scene files.
package assets

import (
	"embed"
	"strings"
)

//go:embed scenes/*.toml
var scenes embed.FS

// Scene returns the text of the built-in scene with the given name.
func Scene(name string) (text []byte, ok bool) {
	text, err := scenes.ReadFile("scenes/" + name + ".toml")
	return text, err == nil
}

// SceneNames lists the built-in scenes in alphabetical order.
func SceneNames() []string {
	files, _ := scenes.ReadDir("scenes") // the embed directive guarantees the folder
	names := make([]string, len(files))
	for i, file := range files {
		names[i] = strings.TrimSuffix(file.Name(), ".toml")
	}
	return names
}
