// Command peer exports a night or dusk view to Blender, and compares the time that Firn and
// Cycles take to reach the same error. It prints the tables of docs/performance.md. Each stage
// leaves its results in the folder, and is skipped if they are there; the race always runs.
//
//	go run ./tools/peer -o FOLDER
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/output"
	"github.com/firn/firn/render/world"
)

// A match is one view for both renderers.
type match struct {
	sceneName, folder, blender string
	settings                   scene.Settings
	firnPaths, cyclesPaths     int // for a pixel of the converged pictures
	frames                     int // of each of Firn's runs
	threads                    int
	out, log                   io.Writer
}

type stage struct {
	name string
	run  func(*match, context.Context) error
}

var stages = []stage{
	{"export", (*match).export}, {"firn", (*match).convergeFirn}, {"cycles", (*match).convergeCycles}, {"race", (*match).race},
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx, os.Args[1:], os.Stdout, os.Stderr)
	stop()
	if err != nil && !errors.Is(err, flag.ErrHelp) {
		fmt.Fprintln(os.Stderr, "peer:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, args []string, out, log io.Writer) error {
	var names []string
	for _, s := range stages {
		names = append(names, s.name)
	}
	m := &match{out: out, log: log}
	var size scene.Size
	flags := flag.NewFlagSet("peer", flag.ContinueOnError)
	flags.SetOutput(log)
	flags.StringVar(&m.folder, "o", "", "the folder for view.blend and the pictures; take a new one for another scene or size")
	flags.StringVar(&m.sceneName, "scene", "village", "the scene, which is seen from its camera")
	flags.TextVar(&size, "size", scene.Size{Width: 192, Height: 108}, "of the picture")
	flags.IntVar(&m.firnPaths, "firn-paths", 1024, "paths a pixel in Firn's converged picture")
	flags.IntVar(&m.cyclesPaths, "cycles-paths", 4096, "paths a pixel in that of Cycles")
	flags.IntVar(&m.frames, "frames", 64, "in each of Firn's timed runs; Cycles is timed over twice as many samples")
	flags.IntVar(&m.threads, "threads", 2, "for Cycles, and for lavapipe")
	flags.StringVar(&m.blender, "blender", "blender", "the program")
	only := flags.String("only", strings.Join(names, ","), "the stages to run")
	if err := flags.Parse(args); err != nil {
		return err
	}
	if m.folder == "" {
		return errors.New("name a folder for the results with -o")
	}
	if min(m.firnPaths, m.cyclesPaths, m.frames) < 2 || m.threads < 1 {
		return errors.New("-firn-paths, -cycles-paths and -frames must be 2 or more, and -threads 1 or more")
	}
	if !splits(m.firnPaths) || !splits(m.cyclesPaths) {
		return fmt.Errorf("-firn-paths and -cycles-paths are split into equal parts; give even numbers up to %d, or multiples of that", 2*mostPaths)
	}
	chosen := strings.Split(*only, ",")
	for _, name := range chosen {
		if !slices.Contains(names, name) {
			return fmt.Errorf("there is no stage %q; choose from %s", name, strings.Join(names, ", "))
		}
	}
	sc, err := scene.Load(m.sceneName)
	if err != nil {
		return err
	}
	m.settings = sc.Settings
	if m.settings.Size = size; m.settings.Quality == scene.QualityAuto {
		m.settings.Quality = scene.QualityHigh
	}
	if err := errors.Join(output.MakeFolder(m.folder), os.Setenv("LP_NUM_THREADS", fmt.Sprint(m.threads))); err != nil {
		return err
	}
	for _, s := range stages {
		if slices.Contains(chosen, s.name) {
			if err := s.run(m, ctx); err != nil {
				return err
			}
		}
	}
	return nil
}

func (m *match) path(name string) string { return filepath.Join(m.folder, name) }

func (m *match) has(name string) bool {
	_, err := os.Stat(m.path(name))
	return err == nil
}

// open returns the scene as it is at time 0.
func (m *match) open() (*world.State, error) {
	sc, err := scene.Load(m.sceneName)
	if err != nil {
		return nil, err
	}
	w, err := world.New(sc, sc.Settings)
	if err != nil {
		return nil, err
	}
	state, err := world.NewState(w)
	if err == nil {
		state.Cut(0, w.Camera)
	}
	return state, err
}
