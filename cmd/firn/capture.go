package main

import (
	"errors"
	"fmt"

	"github.com/firn/firn/internal/capture"
	"github.com/firn/firn/internal/capture/plan"
	"github.com/firn/firn/internal/capture/shots"
)

func (f *renderFlags) job(env *environment) (capture.Job, error) {
	env.captures = true
	w, s, err := f.open(env)
	return capture.Job{World: w, Settings: s, Save: f.Save, Progress: env.stderr, Warn: env.warn, Tracer: env.tracer}, err
}

func markUsage(err error) error {
	if _, usage := errors.AsType[capture.UsageError](err); usage {
		return usageError(err)
	}
	return err
}

type captureCmd struct {
	Output string `short:"o" required:"" placeholder:"FILE.png" help:"The picture to write."`
	renderFlags
}

func (c *captureCmd) Run(env *environment) error {
	job, err := c.job(env)
	if err != nil {
		return err
	}
	return markUsage(capture.Picture(env.ctx, job, c.Output))
}

type sequenceCmd struct {
	Output string `short:"o" required:"" placeholder:"DIR" help:"The folder to write, or to resume."`
	renderFlags
	Keep     plan.Keep           `placeholder:"LIST" env:"FIRN_KEEP" help:"Frames to write, such as 2,4 or 0:600:10. A range stops before its end. Default: all."`
	Variants capture.VariantList `placeholder:"LIST" env:"FIRN_VARIANTS" help:"Samplers to capture at the same times, each in its own folder: native, texel, ris, wide, reference."`
	Views    capture.ViewList    `placeholder:"LIST" env:"FIRN_VIEWS" help:"Views to write for each frame, such as final,disocclusion. See --debug."`
	Chunk    *int                `placeholder:"N" env:"FIRN_CHUNK" help:"Frames that share a history and go to one shard. Default: 240, or 1 with --shots."`
	Shard    plan.Shard          `placeholder:"I/N" env:"FIRN_SHARD" help:"Render only the chunks whose index is I modulo N."`
	Shots    string              `placeholder:"FILE.jsonl" env:"FIRN_SHOTS" help:"Write one settled picture for each line, as firn shots prints them."`
	Settle   *int                `placeholder:"N" env:"FIRN_SETTLE" help:"Unwritten frames before each shot. Default: 16."`
}

func (c *sequenceCmd) Run(env *environment) error {
	sayIfCutShort(capture.ErrResumable.Error())
	job, err := c.job(env)
	if err != nil {
		return err
	}
	if c.Shots != "" {
		job.Settings.Frames, job.Settings.Duration = c.givenLength()
	}
	summary, err := capture.Sequence(env.ctx, job, capture.SequenceOptions{
		Dir: c.Output, Scene: c.Scene, Keep: c.Keep, Variants: c.Variants, Views: c.Views,
		Chunk: c.Chunk, Shard: c.Shard, Shots: c.Shots, Settle: c.Settle,
	})
	if err != nil {
		return markUsage(err)
	}
	_, err = fmt.Fprintln(env.stdout, summary)
	return err
}

type shotsCmd struct {
	sceneFlags
	Count int `required:"" placeholder:"N" help:"Shots to print."`
}

func (*shotsCmd) takes(setting string) bool { return setting == "seed" }

func (c *shotsCmd) Run(env *environment) error {
	if c.Count < 1 || c.Count > plan.MaxFrames {
		return usageError(fmt.Errorf("--count is %d; give a number from 1 to %d", c.Count, plan.MaxFrames))
	}
	w, s, err := c.open(env)
	if err != nil {
		return err
	}
	return shots.Generate(env.ctx, env.stdout, w, s, c.Count)
}
