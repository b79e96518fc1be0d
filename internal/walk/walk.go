// Package walk is the interactive command: it moves a camera by keys and mouse,
// and draws what it sees to a window.
package walk

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"io"
	"time"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/window/input"
	"github.com/firn/firn/render"
	"github.com/firn/firn/render/world"
)

// Window is what a walk needs of the desktop.
type Window interface {
	render.Window
	Show()
	SetTitle(string)
	CaptureMouse(bool)
	// Poll returns what happened since the last call, after waiting at most wait for something to.
	Poll(wait time.Duration) *input.State
}

// Options says what to show, and where.
type Options struct {
	Name     string // of the scene, for the title
	Settings scene.Settings
	Window   Window
	Stdout   io.Writer // gets a line for each screenshot
	Warn     func(string)
}

// A minimised window draws nothing, and wakes this often to notice Ctrl-C.
const minimisedWait = 100 * time.Millisecond

// walk joins a session to its window and its renderer.
type walk struct {
	Options
	renderer *render.Renderer
	session  *session
	meter    meter
	frame    render.Frame

	// As the window was told last.
	title         string
	mouseCaptured bool
}

// Run shows w until the user quits, which is no error, or until ctx ends.
func Run(ctx context.Context, w *world.World, o Options) (err error) {
	route, err := w.Route(o.Settings)
	if err != nil {
		return err
	}
	if o.Settings.Streaming == scene.StreamingAuto {
		o.Settings.Streaming = scene.StreamingAsync
	}
	k := &walk{Options: o}
	k.renderer, err = render.New(w, render.Options{Settings: o.Settings, Window: o.Window, Warn: k.warn, OnFrame: k.meter.add})
	if err != nil {
		return err
	}
	defer func() { err = cmp.Or(err, k.renderer.Close()) }()
	k.session = newSession(k.renderer, w.Field, route.At, o.Warn)
	o.Window.Show()
	return k.loop(ctx)
}

// warn puts the renderer's warnings on the overlay too, once there is one.
func (k *walk) warn(message string) {
	if k.session == nil {
		k.Warn(message)
		return
	}
	k.session.complain(message)
}

func (k *walk) loop(ctx context.Context) error {
	var wait time.Duration
	for last := time.Now(); ctx.Err() == nil; {
		in, now := k.Window.Poll(wait), time.Now()
		dt := now.Sub(last).Seconds()
		last = now
		if k.session.update(in, dt); k.session.quit && !k.session.screenshot {
			return nil
		}
		width, height := k.Window.FramebufferSize()
		if width == 0 || height == 0 {
			wait, k.session.screenshot = minimisedWait, false
			continue
		}
		wait = 0
		k.session.resize(scene.Size{Width: width, Height: height})
		k.refresh(dt)
		if err := k.draw(ctx); err != nil {
			return err
		}
	}
	return ctx.Err()
}

// refresh brings the window and the overlay up to date. It formats text only when that has changed.
func (k *walk) refresh(dt float64) {
	s := k.session
	if s.mouseCaptured != k.mouseCaptured {
		k.mouseCaptured, s.changed = s.mouseCaptured, true
		k.Window.CaptureMouse(s.mouseCaptured)
	}
	if !k.meter.advance(dt) && !s.changed {
		return
	}
	k.frame.Text, s.changed = s.overlay(&k.meter), false
	if title := s.title(k.Name); title != k.title {
		k.title = title
		k.Window.SetTitle(title)
	}
}

func (k *walk) draw(ctx context.Context) error {
	s, settings := k.session, k.renderer.Settings()
	k.frame.Time, k.frame.Camera, k.frame.FreezeCulling = s.seconds, s.pilot.camera(), s.frozen
	frame := k.frame
	k.frame.Index++
	// A reference frame can take minutes, and only a capture can be interrupted.
	if !s.screenshot && settings.Sampler != scene.SamplerReference {
		return k.renderer.Draw(frame)
	}
	pending, err := k.renderer.Capture(frame, render.Request{Views: []scene.View{settings.Debug}, Context: ctx})
	if err != nil {
		return err
	}
	picture, err := pending.Wait()
	if err != nil {
		return err
	}
	defer picture.Release()
	if s.screenshot {
		s.screenshot = false
		k.save(picture.Views[0])
	}
	return nil
}

// save writes a screenshot. A file that cannot be written does not end the walk.
func (k *walk) save(picture *image.RGBA) {
	path, err := saveScreenshot(".", picture)
	if err != nil {
		k.session.complain(fmt.Sprintf("no screenshot was saved; start firn in a folder that you can write to (%v)", err))
		return
	}
	k.session.tell("saved " + path)
	fmt.Fprintln(k.Stdout, path, k.session.cameraFlags())
}
