// Command lighting measures the reservoir sampler against the reference, and
// prints the tables of docs/lighting.md. It needs a real GPU to finish in minutes.
//
//	go run ./tools/lighting -plot docs/lighting.svg
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"strings"

	"github.com/firn/firn/assets/scene"
)

type options struct {
	scene, route, only, plot, pictures string
	size                               scene.Size
	probes, seeds                      int
	paths, warmUp, mostLamps           int
}

type study struct {
	name string
	run  func(*lab)
}

var studies = []study{
	{"reuse", (*lab).reuse}, {"cut", (*lab).cut}, {"texel", (*lab).texel}, {"budget", (*lab).budget},
	{"defaults", (*lab).defaults}, {"lamps", (*lab).lamps},
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx, os.Args[1:], os.Stdout)
	stop()
	if err != nil && !errors.Is(err, flag.ErrHelp) {
		fmt.Fprintln(os.Stderr, "lighting:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, args []string, out io.Writer) error {
	var names []string
	for _, s := range studies {
		names = append(names, s.name)
	}
	var o options
	flags := flag.NewFlagSet("lighting", flag.ContinueOnError)
	flags.StringVar(&o.scene, "scene", "village", "the scene to walk through")
	flags.StringVar(&o.route, "route", "walk", "the route through it")
	flags.StringVar(&o.only, "only", strings.Join(names, ","), "the studies to run")
	flags.StringVar(&o.plot, "plot", "", "an SVG file for the plot of error against time")
	flags.StringVar(&o.pictures, "pictures", "", "a folder for the default sampler's pictures and the reference's")
	flags.TextVar(&o.size, "size", scene.Size{Width: 1920, Height: 1080}, "of the picture")
	flags.IntVar(&o.probes, "probes", 3, "frames of the walk to compare")
	flags.IntVar(&o.seeds, "seeds", 2, "runs up to each of those frames")
	flags.IntVar(&o.paths, "paths", 1024, "paths a pixel in each reference")
	flags.IntVar(&o.warmUp, "frames", 48, "frames in each run")
	flags.IntVar(&o.mostLamps, "lamps", 100000, "the most lamps in the study of their cost")
	if err := flags.Parse(args); err != nil {
		return err
	}
	if min(o.probes, o.seeds, o.paths, o.warmUp, o.mostLamps) < 1 {
		return errors.New("-probes, -seeds, -paths, -frames and -lamps must each be 1 or more")
	}
	chosen := strings.Split(o.only, ",")
	for _, name := range chosen {
		if !slices.Contains(names, name) {
			return fmt.Errorf("there is no study %q; choose from %s", name, strings.Join(names, ", "))
		}
	}
	l, err := newLab(ctx, o, out)
	if err != nil {
		return err
	}
	for _, s := range studies {
		if slices.Contains(chosen, s.name) && l.err == nil {
			s.run(l)
		}
	}
	return errors.Join(l.err, l.renderer.Close())
}
