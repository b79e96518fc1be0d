package main

import (
	"fmt"
	"slices"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/render/world"
)

// loadFlag lets a command go on from a save.
type loadFlag struct {
	Load string `placeholder:"FILE" env:"FIRN_LOAD" help:"Go on from a save: its edits, parties, queue, time and camera."`
}

// saveFlags are those of the commands that render.
type saveFlags struct {
	loadFlag
	Save string `placeholder:"FILE" env:"FIRN_SAVE" help:"Write a save after the last frame. In a window it is also the quick save's file."`
}

// open is [sceneFlags.open] with the save of --load, once --save is known to be writable.
func (f *renderFlags) open(env *environment) (*world.World, scene.Settings, error) {
	save, err := f.read()
	if err == nil && f.Save != "" {
		err = world.CheckSavePath(f.Save)
	}
	if err != nil {
		return nil, scene.Settings{}, err
	}
	return f.openFrom(env, save)
}

// A loaded save, or with no file none.
type loaded struct {
	*world.Save
	file string
}

func (f loadFlag) read() (l loaded, err error) {
	if l.file = f.Load; l.file != "" {
		l.Save, err = world.ReadSave(l.file)
	}
	return l, err
}

// settings returns a scene's with the save's time and view, which flags may then override.
func (l loaded) settings(s scene.Settings) scene.Settings {
	if l.Save == nil {
		return s
	}
	info := l.Info()
	s.Camera.Set, s.LookAt.Set = false, false
	// A program may have saved what no flag could give.
	for _, try := range []func(*scene.Settings){
		func(s *scene.Settings) { s.Start = info.Time },
		func(s *scene.Settings) { s.FOV = info.Camera.FOV },
	} {
		next := s
		if try(&next); next.Check() == nil {
			s = next
		}
	}
	return s
}

func (l loaded) resume(w *world.World, s scene.Settings) (*world.World, error) {
	if l.Save == nil {
		return w, nil
	}
	w, err := w.From(l.Save, s)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", l.file, err)
	}
	w.Inputs = append(slices.Clip(w.Inputs), l.file)
	return w, nil
}
