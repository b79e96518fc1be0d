//go:build !nowindow

package main

import (
	"cmp"
	"slices"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/walk"
	"github.com/firn/firn/internal/window"
	"github.com/firn/firn/render/world"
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
	settings.Frames, settings.Duration = c.givenLength()
	ending.Lock()
	defer ending.Unlock()
	return markUsage(walk.Run(env.ctx, w, walk.Options{
		Scene: cmp.Or(c.Scene, scene.Default), Settings: settings, Window: win, Stdout: env.stdout, Warn: env.warn,
		Load: c.Load, Save: c.Save, Tracer: env.tracer,
		Reload: func() (*world.World, scene.Settings, error) { return c.sceneFlags.open(env) },
		Open: func(file string) walk.Loader {
			return func() (*world.World, scene.Settings, error) { return c.another(file).open(env) }
		},
	}))
}

// another returns the flags for another scene, without those that are about places in this one.
func (c *walkCmd) another(file string) *sceneFlags {
	f := c.sceneFlags
	f.Scene, f.Tiles = file, nil
	f.offered = slices.DeleteFunc(slices.Clone(f.offered), func(s scene.Setting) bool {
		return slices.Contains([]string{"camera", "look-at", "route", "start"}, s.Name)
	})
	return &f
}
