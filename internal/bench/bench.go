// Package bench draws a route headless and sums up the renderer's timestamps and counters.
package bench

import (
	"cmp"
	"context"
	"time"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/render"
	"github.com/firn/firn/render/world"
	"github.com/firn/firn/snowmesh/stream"
)

// Frames that repeat the first one before measuring starts. A GPU needs time under load to
// raise its clocks; a software device needs only to have compiled its shaders.
const (
	warmUpFrames         = 120
	softwareWarmUpFrames = 2
)

// Options says what to measure.
type Options struct {
	Settings scene.Settings // an empty Route is walk, and StreamingAuto is async
	Frames   int
	Floors   bool         // measure them after the last frame
	AOVs     []render.AOV // rendered and read back on every frame
	Save     string       // if not empty, the file that gets the state of the last frame
	Warn     func(string)
	Progress func()        // if set, called once for each measured frame
	Tracer   stream.Tracer // may be nil
	Opening  time.Duration // that the scene took to open, which counts in the start-up times
}

// Run measures Frames frames on a renderer of its own.
func Run(ctx context.Context, w *world.World, o Options) (report *Report, err error) {
	o.Settings.Route = cmp.Or(o.Settings.Route, "walk")
	s := o.Settings
	state, err := world.NewState(w)
	if err != nil {
		return nil, err
	}
	var t *tally
	// First entry has all its pages at once, unless that would get round a limit on them.
	first := s
	if first.Streaming = cmp.Or(s.Streaming, scene.StreamingAsync); s.ApplyLimit == 0 {
		first.Streaming = scene.StreamingBlock
	}
	r, err := render.New(w, render.Options{Settings: first, Warn: o.Warn, Tracer: o.Tracer, OnFrame: func(stats *render.Stats) { t.add(stats) }})
	if err != nil {
		return nil, err
	}
	defer func() {
		if closing := r.Close(); err == nil && closing != nil {
			report, err = nil, closing
		}
	}()
	route, err := newTour(w, &o, r.Streamer())
	if err != nil {
		return nil, err
	}
	device := r.Device()
	entry := 1 + warmUpFrames
	if device.Software {
		entry = 1 + softwareWarmUpFrames
	}
	t = newTally(entry, o.Frames)

	var last render.Frame
	allocations := newAllocationLog(o.Frames)
	for i := range entry + o.Frames {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if i >= entry {
			allocations.begin()
			route.advance()
		}
		last = render.Frame{Index: i, Time: route.seconds(max(i-entry, 0)), Camera: route.camera(), State: state}
		if err := drawWith(r, o.AOVs, last); err != nil {
			return nil, err
		}
		if i == 0 && s.Streaming != scene.StreamingBlock {
			streaming := r.Settings()
			streaming.Streaming = scene.StreamingAsync
			if err := r.Configure(streaming); err != nil {
				return nil, err
			}
		}
		if i >= entry {
			if allocations.end(); o.Progress != nil {
				o.Progress()
			}
		}
	}
	if err := r.Finish(); err != nil {
		return nil, err
	}
	if o.Save != "" {
		if err := state.Save().WriteFile(o.Save); err != nil {
			return nil, err
		}
	}
	route.count(&t.Streaming)
	ran := r.Settings()
	t.Device, t.Driver, t.Route = device.Name, device.Driver, s.Route
	t.Size, t.Quality, t.Raster, t.Sampler = [2]int{ran.Size.Width, ran.Size.Height}, ran.Quality, ran.Raster, ran.Sampler
	report = t.report()
	report.Allocations = timingOf(allocations.counts)
	if o.Floors {
		last.Index++
		measured, err := r.MeasureFloors(last)
		if err != nil {
			return nil, err
		}
		report.Floors = floorsOf(measured, report.Passes, t.passRays)
	}
	return report, nil
}

func drawWith(r *render.Renderer, aovs []render.AOV, frame render.Frame) error {
	if len(aovs) == 0 {
		return r.Draw(frame)
	}
	pending, err := r.Capture(frame, render.Request{AOVs: aovs})
	if err != nil {
		return err
	}
	picture, err := pending.Wait()
	if err == nil {
		picture.Release()
	}
	return err
}
