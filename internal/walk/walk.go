// Package walk is the interactive command: it moves a camera by keys, mouse and gamepad, and
// draws what it sees to a window, with a panel and a profiler over it.
package walk

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/capture"
	"github.com/firn/firn/internal/window/input"
	"github.com/firn/firn/render"
	"github.com/firn/firn/render/world"
	"github.com/firn/firn/snowmesh/stream"
)

// Window is what a walk needs of the desktop.
type Window interface {
	render.Window
	Show()
	SetTitle(string)
	SetFullScreen(bool)
	CaptureMouse(bool)
	ContentScale() float64
	// Poll returns what happened since the last call, after waiting at most wait for something to.
	Poll(wait time.Duration) *input.State
}

// Options says what to show, and where.
type Options struct {
	Scene    string         // as the command line names it
	Settings scene.Settings // that it was loaded with
	// Load names the save that the world goes on from, and Save the one to write. Both may be empty.
	Load, Save string
	// Reload reads the scene again, and Open gives the loader of a file that was dropped on the window.
	Reload Loader
	Open   func(file string) Loader
	Window Window
	Stdout io.Writer // gets the commands that capture views
	Warn   func(string)
	Tracer stream.Tracer // may be nil
}

const (
	// A minimised window draws nothing, and wakes this often to notice Ctrl-C.
	minimisedWait = 100 * time.Millisecond
	// liveSamples is what the reference sampler takes on each frame, unless the user chose a
	// number. A capture's default would hold the window still for minutes.
	liveSamples = 4
)

// walk joins a session to its window and its renderer.
type walk struct {
	session
	device *render.Renderer
	frames int

	told struct { // the window, last
		title                     string
		mouseCaptured, fullScreen bool
	}
}

// Run shows w until the user quits or the settings' Frames or Duration are over, which is no
// error, or until ctx ends.
func Run(ctx context.Context, w *world.World, o Options) (err error) {
	if err := (capture.Job{World: w, Settings: o.Settings}).CheckAOVs(); err != nil {
		return err
	}
	// Indexing a forest takes about as long as starting the device.
	prepared := sync.OnceValues(func() (site, error) { return newSite(w, o.Settings, nil) })
	go prepared() //nolint:errcheck // The call below gets the same results.

	k := &walk{session: session{Options: o}}
	k.device, err = render.New(w, render.Options{Settings: live(o.Settings), Window: o.Window, Warn: k.complain, OnFrame: k.meter.add, Tracer: o.Tracer})
	if err != nil {
		return err
	}
	defer func() { err = cmp.Or(err, k.device.Close()) }()
	at, err := prepared()
	if err != nil {
		return err
	}
	if err := k.start(k.device, at); err != nil {
		return err
	}
	o.Window.Show()
	// Deferred, so that not even a panic loses the user's edits.
	defer func() {
		if failure := k.leave(); failure != nil {
			err = errors.Join(err, failure)
		}
	}()
	return k.loop(ctx)
}

// live makes the choices that settings leave to the command.
func live(s scene.Settings) scene.Settings {
	if s.Streaming == scene.StreamingAuto {
		s.Streaming = scene.StreamingAsync
	}
	if s.Samples == scene.DefaultSettings().Samples {
		s.Samples = liveSamples
	}
	return s
}

func (k *walk) loop(ctx context.Context) error {
	var wait time.Duration
	// A reload brings other settings.
	began, frames, duration := time.Now(), k.Settings.Frames, k.Settings.Duration
	for last := began; ctx.Err() == nil; {
		k.quit = k.quit || frames.Set && k.frames >= frames.Value || duration.Set && time.Since(began).Seconds() >= duration.Value
		in, now := k.Window.Poll(wait), time.Now()
		width, height := k.Window.FramebufferSize()
		visible := width > 0 && height > 0
		if wait = minimisedWait; visible {
			wait = 0
			k.resize(scene.Size{Width: width, Height: height}, k.Window.ContentScale())
		}
		k.update(in, now.Sub(last).Seconds())
		last = now
		k.tellWindow()
		k.printFlags()
		k.wantsScreenshot = k.wantsScreenshot && visible
		if k.quit && !k.wantsScreenshot && !k.wantsFlags {
			return nil
		}
		if visible {
			// The next frame opens a lost device again.
			if err := k.draw(ctx); err != nil && !errors.Is(err, render.ErrDeviceLost) {
				return err
			}
		}
	}
	return ctx.Err()
}

func (k *walk) tellWindow() {
	if k.mouseCaptured != k.told.mouseCaptured {
		k.told.mouseCaptured = k.mouseCaptured
		k.Window.CaptureMouse(k.mouseCaptured)
	}
	if k.fullScreen != k.told.fullScreen {
		k.told.fullScreen = k.fullScreen
		k.Window.SetFullScreen(k.fullScreen)
	}
	if title := k.title(); title != k.told.title {
		k.told.title = title
		k.Window.SetTitle(title)
	}
}

func (k *walk) draw(ctx context.Context) error {
	frame := render.Frame{Index: k.frames, Time: k.seconds, Camera: k.pilot.camera(), State: k.state, FreezeCulling: k.frozen, Overlay: &k.ui.Canvas}
	k.frames++
	// A screenshot waits for a change of snow, or its flags would tell of snow that it lacks.
	settings, saves := k.device.Settings(), k.wantsScreenshot && k.work == nil
	// A reference frame can take minutes, and only a capture can be interrupted.
	if !saves && settings.Sampler != scene.SamplerReference {
		return k.device.Draw(frame)
	}
	request := render.Request{Views: []scene.View{settings.Debug}, Context: ctx}
	if saves {
		request.AOVs = capture.AOVs(settings)
	}
	pending, err := k.device.Capture(frame, request)
	if err != nil {
		return err
	}
	picture, err := pending.Wait()
	if err != nil {
		return err
	}
	if saves {
		k.wantsScreenshot = false
		k.save(frame, picture)
	} else {
		picture.Release()
	}
	return nil
}

// save writes a screenshot and releases its picture. A file that cannot be written does not end the walk.
func (k *walk) save(frame render.Frame, picture *render.Picture) {
	path, err := saveScreenshot(".", picture.Views[0])
	if err != nil {
		picture.Release()
		k.complain(fmt.Sprintf("no screenshot was saved; start firn in a folder that you can write to (%v)", err))
		return
	}
	k.tell("Saved " + path)
	job := capture.Job{World: k.site.world, Settings: k.device.Settings(), Warn: k.complain}
	if err := job.WriteBeside(path, picture, frame, k.device.EarthRadius()); err != nil {
		k.complain(fmt.Sprintf("the screenshot lacks its AOVs: %v", err))
	}
	k.keepView()
	fmt.Fprintln(k.Stdout, k.captureCommand(), "#", path)
}
