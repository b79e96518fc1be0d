//go:build !nowindow

package main

import (
	"cmp"
	"path/filepath"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/walk"
	"github.com/firn/firn/internal/window"
)

// Run shows the scene in a window until the user quits.
func (c *walkCmd) Run(env *environment) error {
	w, settings, err := c.open(env)
	if err != nil {
		return err
	}
	win, err := window.Open("Firn", settings.Size.Width, settings.Size.Height)
	if err != nil {
		return err
	}
	defer win.Close()
	name := filepath.Base(cmp.Or(c.Scene, scene.Default))
	return walk.Run(env.ctx, w, walk.Options{Name: name, Settings: settings, Window: win, Stdout: env.stdout, Warn: env.warn})
}
