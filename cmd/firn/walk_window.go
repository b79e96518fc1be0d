//go:build !nowindow

package main

import (
	"cmp"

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
	return walk.Run(env.ctx, w, walk.Options{
		Scene: cmp.Or(c.Scene, scene.Default), Settings: settings, Window: win, Stdout: env.stdout, Warn: env.warn,
		Load: c.Load, Save: c.Save, Tracer: env.tracer,
		Reload: func() (*world.World, scene.Settings, error) { return c.sceneFlags.open(env) },
	})
}
