// Package capture renders headless to files: one picture, or a sequence that
// can be resumed and shared between machines.
package capture

import (
	"context"
	"fmt"
	"io"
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
	Save     string // if not empty, the file that gets the state of the last frame
	Progress io.Writer
	Warn     func(string)
	Tracer   stream.Tracer // may be nil
}

// UsageError is a request that cannot be met as it was worded.
type UsageError struct{ error }

func usagef(format string, args ...any) error { return UsageError{fmt.Errorf(format, args...)} }

// length gives the number of frames that the settings ask for, or else fallback.
func (job Job) length(fallback int) (int, error) {
	count, err := job.Settings.Length(fallback)
	if err != nil {
		return 0, UsageError{err}
	}
	return count, nil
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
	if err := job.CheckAOVs(); err != nil {
		return err
	}
	count, err := job.length(pictureFrames)
	if err != nil {
		return err
	}
	run, err := newReplay(job.World, job.Settings)
	if err != nil {
		return UsageError{err}
	}
	kinds := layout{views: []scene.View{job.Settings.Debug}, plain: job.Settings.Debug, aovs: aovsOf(job.Settings)}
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
