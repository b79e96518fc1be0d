// Package capture renders headless to files: one picture, or a sequence that
// can be resumed and shared between machines.
package capture

import (
	"context"
	"fmt"
	"io"
	"math"
	"path/filepath"
	"strings"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/capture/plan"
	"github.com/firn/firn/internal/capture/progress"
	"github.com/firn/firn/internal/output"
	"github.com/firn/firn/render"
	"github.com/firn/firn/render/world"
	"github.com/firn/firn/snowmesh/stream"
)

// Frames rendered when nothing else gives a length.
const (
	pictureFrames  = 16 // enough for lighting and exposure to settle
	sequenceFrames = 60
)

// Job is what a picture and a sequence have in common.
type Job struct {
	World    *world.World
	Settings scene.Settings
	Length   Length
	AOVs     AOVs
	Save     string // if not empty, the file that gets the state of the last frame
	Progress io.Writer
	Warn     func(string)
	Tracer   stream.Tracer // may be nil
}

// UsageError is a request that cannot be met as it was worded.
type UsageError struct{ error }

func usagef(format string, args ...any) error { return UsageError{fmt.Errorf(format, args...)} }

// Length is a number of frames, or a time. Both may be unset.
type Length struct {
	Frames   *int
	Duration *float64 // s
}

func (l Length) given() bool { return l.Frames != nil || l.Duration != nil }

// frames gives the number of frames, or fallback if the length is unset.
func (l Length) frames(fps float64, fallback int) (int, error) {
	switch {
	case l.Frames != nil && l.Duration != nil:
		return 0, usagef("--frames and --duration both give the length; use one of them")
	case l.Frames != nil:
		if *l.Frames < 1 || *l.Frames > plan.MaxFrames {
			return 0, usagef("--frames is %d; give a number from 1 to %d", *l.Frames, plan.MaxFrames)
		}
		return *l.Frames, nil
	case l.Duration != nil:
		if *l.Duration > 0 && *l.Duration*fps <= plan.MaxFrames {
			return max(1, int(math.Round(*l.Duration*fps))), nil
		}
		return 0, usagef("--duration is %g; give more than 0 s and at most %g, which is %d frames", *l.Duration, plan.MaxFrames/fps, plan.MaxFrames)
	}
	return fallback, nil
}

// Picture renders the job's frames and writes the last to path, with its AOVs
// beside it.
func Picture(ctx context.Context, job Job, path string) error {
	return outlastLosses(job.Warn, func() (int, error) { return 0, picture(ctx, job, path) })
}

func picture(ctx context.Context, job Job, path string) (err error) {
	extension := filepath.Ext(path)
	if !strings.EqualFold(extension, ".png") {
		return usagef("-o %s: a picture is written as PNG; give a name that ends in .png", path)
	}
	if err := job.checkAOVs(); err != nil {
		return err
	}
	count, err := job.Length.frames(job.Settings.FPS, pictureFrames)
	if err != nil {
		return err
	}
	run, err := newReplay(job.World, job.Settings)
	if err != nil {
		return UsageError{err}
	}
	kinds := layout{views: []scene.View{job.Settings.Debug}, plain: job.Settings.Debug, aovs: job.AOVs}
	targets := kinds.targets(strings.TrimSuffix(path, extension))
	targets[0].path = path
	for _, t := range targets {
		if err := output.Check(t.path); err != nil {
			return err
		}
	}

	r, err := render.New(job.World, render.Options{Settings: job.Settings, Warn: job.Warn, Tracer: job.Tracer})
	if err != nil {
		return err
	}
	defer func() { err = closeRenderer(r, err) }()

	if err := job.writeLabels(filepath.Dir(path)); err != nil {
		return err
	}

	t := take{
		settings: job.Settings,
		route:    run.route,
		span:     lastOf(count, job.Settings),
		targets:  func(int) []target { return targets },
	}
	if err := run.reach(ctx, t.span.First); err != nil {
		return err
	}
	t.state = run.state
	bar := progress.New(job.Progress, "rendering", t.cost())
	defer bar.Close()
	pool := startPool(ctx, kinds, job.Settings.Size, output.Write)
	if err := pool.close(t.render(r, pool, bar)); err != nil || job.Save == "" {
		return err
	}
	return t.state.Save().WriteFile(job.Save)
}

// closeRenderer reports an error in closing, such as a validation message,
// unless an earlier error is its likely cause.
func closeRenderer(r *render.Renderer, earlier error) error {
	if err := r.Close(); earlier == nil {
		return err
	}
	return earlier
}

// history says where each frame's history starts under the settings. usual is
// the answer for a sampler that remembers only a few frames.
func history(s scene.Settings, usual plan.History) plan.History {
	switch {
	case s.Sampler == scene.SamplerReference:
		return plan.Independent
	case s.Accumulate:
		return plan.Unbroken
	}
	return usual
}

// lastOf gives the span that writes only the last of count frames.
func lastOf(count int, s scene.Settings) plan.Span {
	return plan.Spans([]int{count - 1}, history(s, plan.Unbroken))[0]
}
