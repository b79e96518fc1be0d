package main

import (
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/bench"
	"github.com/firn/firn/internal/capture"
	"github.com/firn/firn/internal/capture/progress"
	"github.com/firn/firn/internal/output"
	"github.com/firn/firn/render/world"
)

const benchFrames = 600

type benchCmd struct {
	renderFlags
	AB            bool   `name:"ab" env:"FIRN_AB" help:"Run the cached and the legacy snow path, and print them side by side."`
	Plot          string `placeholder:"FILE" env:"FIRN_PLOT" help:"Plot snow_build + snow_cull for each frame, as .svg or .png."`
	Floors        bool   `env:"FIRN_FLOORS" help:"Also measure the copy bandwidth and the ray rate, and set each pass beside its floor."`
	StreamingOnly bool   `env:"FIRN_STREAMING_ONLY" help:"Run the streamer in real time, with no rendering and no device."`
	JSON          bool   `help:"Print JSON."`
}

// A bench renders AOVs, and writes none.
func (*benchCmd) takes(setting string) bool {
	return setting != "aov-format" && setting != "depth-scale"
}

func (c *benchCmd) Run(env *environment) error {
	if c.StreamingOnly {
		return c.stream(env)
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
	runs, err := c.measure(env)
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

func (c *benchCmd) prepare(env *environment) (*world.World, bench.Options, error) {
	began := time.Now()
	w, s, err := c.open(env)
	o := bench.Options{Settings: s, AOVs: capture.AOVs(s), Floors: c.Floors, Save: c.Save, Warn: env.warn, Tracer: env.tracer, Opening: time.Since(began)}
	if err != nil {
		return nil, o, err
	}
	if o.Frames, err = s.Length(benchFrames); err != nil {
		return nil, o, usageError(err)
	}
	return w, o, nil
}

func (c *benchCmd) stream(env *environment) error {
	if c.AB || c.Floors || c.Plot != "" || c.Save != "" {
		return usageError(errors.New("--streaming-only draws no frame, so it has nothing for --ab, --floors, --plot or --save; leave one of them out"))
	}
	w, options, err := c.prepare(env)
	if err != nil {
		return err
	}
	// A scene may set these, so they are no error.
	if options.Settings.SnowPath == scene.SnowLegacy || len(options.AOVs) > 0 {
		env.warn("--streaming-only follows the cached snow path and draws no AOV; leave it out to measure --snow-path legacy or --aov")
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

func (c *benchCmd) measure(env *environment) ([]*bench.Report, error) {
	w, options, err := c.prepare(env)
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
