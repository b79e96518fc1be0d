// Command soak draws lap after lap of teleports, edits, snowfall and switches, and fails
// if memory grows or a NaN appears. It needs a real GPU to finish in minutes.
//
//	go run ./tools/soak -frames 100000
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"time"

	"github.com/firn/firn/assets/scene"
)

type options struct {
	scene        string
	size         scene.Size
	frames, laps int
	validate     bool
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx, os.Args[1:], os.Stdout)
	stop()
	if err != nil && !errors.Is(err, flag.ErrHelp) {
		fmt.Fprintln(os.Stderr, "soak:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, args []string, out io.Writer) (err error) {
	var o options
	flags := flag.NewFlagSet("soak", flag.ContinueOnError)
	flags.StringVar(&o.scene, "scene", scene.Default, "a built-in scene or a file")
	flags.TextVar(&o.size, "size", scene.Size{Width: 640, Height: 360}, "of the picture")
	flags.IntVar(&o.frames, "frames", 100000, "in all")
	flags.IntVar(&o.laps, "laps", 20, "that the frames are shared between")
	flags.BoolVar(&o.validate, "validate", false, "run under the validation layer")
	if err := flags.Parse(args); err != nil {
		return err
	}
	if o.laps < warmLaps+1 || o.frames/o.laps < len(switches) {
		return fmt.Errorf("give at least %d laps, and %d frames for each", warmLaps+1, len(switches))
	}
	c, err := newCourse(o)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, c.renderer.Close()) }()

	fmt.Fprintf(out, "%s, %v, %d frames\n", c.renderer.Device().Name, o.size, o.frames/o.laps*o.laps)
	fmt.Fprintln(out, "lap  seconds  Go heap MiB  process MiB  device MiB  tiles built  edits  values checked")
	began := time.Now()
	var readings []reading
	for lap := 1; lap <= o.laps; lap++ {
		if err := c.lap(ctx, o.frames/o.laps); err != nil {
			return fmt.Errorf("lap %d: %w", lap, err)
		}
		r := measure(c.renderer)
		readings = append(readings, r)
		fmt.Fprintf(out, "%3d %8.1f %12.1f %12.1f %11.1f %12d %6d %15d\n",
			lap, time.Since(began).Seconds(), r.heap, r.process, r.device, c.tiles, c.edits, c.inspector.values)
	}
	if err := judge(readings); err != nil {
		return err
	}
	_, err = fmt.Fprintln(out, "memory is flat, and no value was NaN")
	return err
}
