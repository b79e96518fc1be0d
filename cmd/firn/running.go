package main

import (
	"cmp"
	"os"
	"reflect"
	"runtime/debug"

	"github.com/alecthomas/kong"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/bench/trace"
	"github.com/firn/firn/internal/capture/progress"
	"github.com/firn/firn/render/world"
	"github.com/firn/firn/snowmesh/field"
)

// openWorld places a scene, with a bar while a pyramid of its terrain is built.
func (env *environment) openWorld(sc *scene.Scene, s scene.Settings) (*world.World, error) {
	var bar *progress.Bar
	shown := 0
	w, err := world.Open(env.ctx, sc, s, field.Options{Progress: func(done, total int) {
		if bar == nil {
			bar = progress.New(env.stderr, "building the terrain's pyramid, once", int64(total))
		}
		bar.Add(int64(done - shown))
		shown = done
	}})
	if bar != nil {
		bar.Close()
	}
	if err == nil {
		env.opened.Store(w)
		collectEarly(w)
	}
	return w, err
}

// collectEarly keeps the pages that streaming leaves behind from doubling the process's memory.
// Pages hold few pointers, so a collection costs little.
func collectEarly(w *world.World) {
	const headroom = 25 // percent
	if w.Field.Paged() && os.Getenv("GOGC") == "" {
		debug.SetGCPercent(headroom)
	}
}

type tracedCommand interface{ tracePath() string }

func (f *renderFlags) tracePath() string { return f.Trace }

// runCommand runs a command under its --trace, and then passes on what the terrain had left to say.
func runCommand(env *environment, parsed *kong.Context) (err error) {
	if command, ok := reflect.TypeAssert[tracedCommand](parsed.Selected().Target.Addr()); ok && command.tracePath() != "" {
		file, failure := trace.Create(command.tracePath())
		if failure != nil {
			return failure
		}
		env.tracer = file
		defer func() { err = cmp.Or(err, file.Close(env.warn)) }()
	}
	err = parsed.Run(env)
	if w := env.opened.Load(); w != nil {
		for _, message := range w.LateWarnings() {
			env.warn(message)
		}
	}
	return err
}
