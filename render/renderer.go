// Package render draws a [world.World] on a Vulkan device, into a window or
// into memory.
//
// A headless frame is a pure function of the world, the settings and the frames
// drawn since the last [Renderer.Reset]: the same inputs give the same bytes on
// the same device and driver.
package render

import (
	"errors"
	"unsafe"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/bodies"
	"github.com/firn/firn/internal/frame"
	"github.com/firn/firn/internal/gpu"
	"github.com/firn/firn/internal/overlay"
	"github.com/firn/firn/internal/props"
	"github.com/firn/firn/internal/reference"
	"github.com/firn/firn/internal/sky"
	"github.com/firn/firn/render/world"
	"github.com/firn/firn/reservoir"
	"github.com/firn/firn/shaders/layout"
	"github.com/firn/firn/snowmesh"
	"github.com/firn/firn/snowmesh/stream"
)

// Options say how to make a [Renderer].
type Options struct {
	// Settings are the first ones; see [Renderer.Configure].
	Settings scene.Settings
	// Window is where frames are shown. Without one, they are only captured.
	Window Window
	// Warn hears of fallbacks. It may be nil.
	Warn func(string)
	// OnFrame hears of each frame once the device has finished it. It may be nil.
	OnFrame func(*Stats)
	// Tracer hears when frames and pages are made. It may be nil.
	Tracer stream.Tracer

	faults faults
}

// faults turn safeguards off, so that tests can see the damage.
type faults struct {
	snow       snowmesh.Faults
	queueRoom  int
	listRoom   int // of the props' draw lists
	fullDetail bool
	manifest   reservoir.Limits
	unweighted bool // merges of reservoirs use no MIS
	edgeBlind  bool // the sampler sees no shadow's edge
}

// A Window is a surface that Vulkan can present to.
type Window interface {
	// InstanceExtensions names the extensions that CreateSurface needs.
	InstanceExtensions() []string
	// CreateSurface makes a VkSurfaceKHR for a VkInstance.
	CreateSurface(instance unsafe.Pointer) (uint64, error)
	// FramebufferSize is in pixels, and zero while the window is minimised.
	FramebufferSize() (width, height int)
}

// A Renderer holds a device and everything on it. It belongs to one goroutine at a time.
type Renderer struct {
	options  Options
	settings scene.Settings // with no choice left on auto
	effort   Effort
	device   *gpu.Device
	scope    *gpu.Scope

	world  *world.World
	feed   feed
	own    *world.State // for frames that bring none; made on first use
	bodies *bodies.Bodies
	props  *props.Props
	lamps  *reservoir.Manifest

	sky       *sky.Sky
	reference *reference.Tracer // made on first use
	overlay   *overlay.Overlay  // made on first use

	main  stage
	other stage // the other snow path, for the split view

	view       frame.View
	hasHistory bool
	uniforms   layout.View
	viewBuffer *gpu.Buffer
	viewGroup  gpu.Group

	fastest       scene.Raster // what RasterAuto means, once that is known
	unsynced      bool         // the window does not wait for the display
	health        health
	ledger        ledger
	warnedOfProps bool
	readbacks     []readback // that no Pending holds
}

// New opens a device and prepares it to draw a world.
func New(w *world.World, o Options) (*Renderer, error) {
	if err := o.Settings.Check(); err != nil {
		return nil, err
	}
	if o.Warn == nil {
		o.Warn = func(string) {}
	}
	d, err := open(o)
	if err != nil {
		return nil, err
	}
	r, err := newOn(d, w, o)
	for errors.Is(err, ErrDeviceLost) {
		err = r.mend() // which gives up on a device that is lost again and again
	}
	if err != nil {
		return nil, errors.Join(err, r.Close())
	}
	return r, nil
}

func newOn(d *gpu.Device, w *world.World, o Options) (*Renderer, error) {
	r := &Renderer{options: o, device: d, world: w}
	if err := checkSize(o.Settings.Size, d.Info()); err != nil {
		return r, err
	}
	return r, r.start(w)
}

// start makes all that the renderer keeps on its device.
func (r *Renderer) start(w *world.World) error {
	d := r.device
	r.scope = d.Scope("frame")
	d.SetVSync(!r.unsynced)
	d.OnFinished(r.finished)
	r.viewBuffer = r.scope.Buffer("view", int(unsafe.Sizeof(r.uniforms)))
	r.viewGroup = frame.Reads(layout.ViewBinding, r.viewBuffer)
	err := r.scope.Err()
	if err == nil {
		r.sky, err = sky.New(d)
	}
	if err == nil {
		err = r.load(w)
	}
	if err == nil {
		err = r.apply(r.options.Settings)
	}
	return err
}

// Close waits for the device and frees it. With Settings.Validate it returns
// any validation message that no other call has.
func (r *Renderer) Close() error {
	if r.feed.pages != nil {
		r.feed.pages.Close()
	}
	r.health.spoilt = nil // there is nothing to mend now
	return r.device.Close()
}

// Finish waits for every frame, so that OnFrame has heard of them all.
func (r *Renderer) Finish() error {
	return r.device.Finish()
}

// Reset forgets all earlier frames. What follows is as from a new Renderer.
func (r *Renderer) Reset() {
	r.forgetPictures()
	r.own = nil
	for _, s := range [...]*stage{&r.main, &r.other} {
		if s.snow != nil {
			s.snow.Reset()
		}
	}
}

func (r *Renderer) forgetPictures() {
	r.hasHistory = false
}

// SetVSync says whether the window waits for the display, as it does at first.
func (r *Renderer) SetVSync(on bool) {
	r.unsynced = !on
	r.device.SetVSync(on)
}
