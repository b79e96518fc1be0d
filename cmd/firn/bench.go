package main

import (
	"errors"
	"fmt"
	"io"
	"math"
	"time"

	"github.com/alecthomas/kong"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/bench"
	"github.com/firn/firn/internal/capture/progress"
	"github.com/firn/firn/internal/output"
	"github.com/firn/firn/render/world"
)

type benchCmd struct {
	renderFlags
	Frames        int      `default:"600" placeholder:"N" env:"FIRN_FRAMES" help:"Frames to measure. Default: 600."`
	Duration      *float64 `placeholder:"S" env:"FIRN_DURATION" help:"Seconds of the route to measure, in place of --frames."`
	AB            bool     `name:"ab" help:"Run the cached and the legacy snow path, and print them side by side."`
	Plot          string   `placeholder:"FILE" help:"Plot snow_build + snow_cull for each frame, as .svg or .png."`
	StreamingOnly bool     `env:"FIRN_STREAMING_ONLY" help:"Run the streamer in real time, with no rendering and no device."`
	JSON          bool     `help:"Print JSON."`
}

func (c *benchCmd) Run(env *environment, parsed *kong.Context) error {
	if c.StreamingOnly {
		return c.stream(env, parsed)
	}
	var format bench.PlotFormat
	if c.Plot != "" {
		var err error
		if format, err = bench.PlotFormatOf(c.Plot); err != nil {
			return usageError(fmt.Errorf("--plot: %w", err))
		}
		if err := output.Check(c.Plot); err != nil {
			return err
		}
	}
	runs, err := c.measure(env, parsed)
	if err != nil {
		return err
	}
	switch {
	case !c.JSON:
		_, err = io.WriteString(env.stdout, bench.Table(runs...))
	case c.AB:
		err = env.printJSON(map[string]*bench.Report{"cached": runs[0], "legacy": runs[1]})
	default:
		err = env.printJSON(runs[0])
	}
	if err != nil || c.Plot == "" {
		return err
	}
	picture, err := bench.Plot(format, runs...)
	if err != nil {
		return err
	}
	return output.Write(c.Plot, picture)
}

func (c *benchCmd) prepare(env *environment, parsed *kong.Context) (*world.World, bench.Options, error) {
	began := time.Now()
	w, s, err := c.open(env)
	o := bench.Options{Settings: s, Save: c.Save, Warn: env.warn, Tracer: env.tracer, Opening: time.Since(began)}
	if err != nil {
		return nil, o, err
	}
	if o.Frames, err = c.length(parsed, s.FPS); err != nil {
		return nil, o, usageError(err)
	}
	return w, o, nil
}

func (c *benchCmd) stream(env *environment, parsed *kong.Context) error {
	if c.AB || c.Plot != "" || c.Save != "" {
		return usageError(errors.New("--streaming-only draws no frame, so it has nothing for --ab, --plot or --save; leave one of them out"))
	}
	w, options, err := c.prepare(env, parsed)
	if err != nil {
		return err
	}
	bar := progress.New(env.stderr, "bench", int64(options.Frames))
	options.Progress = func() { bar.Add(1) }
	report, err := bench.Stream(env.ctx, w, options)
	if bar.Close(); err != nil {
		return err
	}
	if c.JSON {
		return env.printJSON(report)
	}
	_, err = io.WriteString(env.stdout, report.Table())
	return err
}

func (c *benchCmd) measure(env *environment, parsed *kong.Context) ([]*bench.Report, error) {
	w, options, err := c.prepare(env, parsed)
	if err != nil {
		return nil, err
	}
	paths := []scene.SnowPath{options.Settings.SnowPath}
	if c.AB {
		paths = []scene.SnowPath{scene.SnowCached, scene.SnowLegacy}
	}
	bar := progress.New(env.stderr, "bench", int64(options.Frames*len(paths)))
	defer bar.Close()
	runs := make([]*bench.Report, len(paths))
	for i, path := range paths {
		options.Settings.SnowPath, options.Progress = path, func() { bar.Add(1) }
		if runs[i], err = bench.Run(env.ctx, w, options); err != nil {
			return nil, err
		}
	}
	return runs, nil
}

// length returns the number of frames. Of --frames and --duration, the last one given wins.
func (c *benchCmd) length(parsed *kong.Context, fps float64) (int, error) {
	timed := c.Duration != nil
	for _, step := range parsed.Path {
		if step.Flag != nil && (step.Flag.Name == "frames" || step.Flag.Name == "duration") {
			timed = step.Flag.Name == "duration"
		}
	}
	switch {
	case timed && *c.Duration > 0 && *c.Duration*fps <= bench.MaxFrames:
		return max(1, int(math.Round(*c.Duration*fps))), nil
	case timed:
		return 0, fmt.Errorf("--duration is %g; give more than 0 s and at most %.0f", *c.Duration, math.Floor(bench.MaxFrames/fps))
	case c.Frames < 1 || c.Frames > bench.MaxFrames:
		return 0, fmt.Errorf("--frames is %d; give a number from 1 to %d", c.Frames, bench.MaxFrames)
	}
	return c.Frames, nil
}
