//go:build !nowindow

package window

import (
	"errors"
	"image"
	"image/color"
	"os"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"github.com/firn/firn/internal/gpu"
	"github.com/firn/firn/internal/gpu/gputest"
	"github.com/firn/firn/internal/window/xtest"
	"github.com/firn/firn/shaders"
)

// unreliable is a window whose reported size a test can set.
type unreliable struct {
	*Window
	size *image.Point
}

func (u *unreliable) FramebufferSize() (width, height int) {
	if u.size != nil {
		return u.size.X, u.size.Y
	}
	return u.Window.FramebufferSize()
}

func TestPresentationIsExactAndFollowsTheWindow(t *testing.T) {
	runtime.LockOSThread() // X11 does not mind which thread, if it is always the same
	x := xtest.Start(t, 200, 200)
	t.Setenv("DISPLAY", x.Display)
	w, err := Open("test", 40, 20)
	if err != nil {
		t.Fatal(err)
	}
	defer w.Close()
	source := &unreliable{Window: w}
	d, err := gpu.Open(gpu.Config{GPU: os.Getenv("FIRN_GPU"), Validate: gputest.Validate(), Surface: source})
	if err != nil {
		t.Fatal(err)
	}
	defer func() {
		if err := d.Close(); err != nil {
			t.Error(err)
		}
	}()
	w.Show()

	s := d.Scope("test")
	picture, ramp := s.Image("picture", 20, 10, gpu.RGBA8), s.Compute(shaders.Load("gputest/ramp.comp"))
	present := func() {
		w.Poll(0)
		gputest.Run(t, d, func(f *gpu.Frame) {
			f.Compute(ramp, gpu.Write(picture)).Over(picture.Size())
			f.Present(picture)
		})
	}
	fills := func(width, height int) func() bool {
		return func() bool {
			present()
			screen := x.Screen()
			return screen.RGBAAt(width-1, height-1) == color.RGBA{190, 90, 0, 255} && screen.RGBAAt(width/2, 0) == color.RGBA{100, 0, 0, 255}
		}
	}
	id := x.Do("search", "--name", "^test$")
	resize := func(width, height int) { x.Do("windowsize", id, strconv.Itoa(width), strconv.Itoa(height)) }
	x.Await("the first picture", fills(40, 20))

	for i := range 12 {
		resize(30+13*i, 190-15*i)
		d.SetVSync(i%3 == 0)
		present()
	}
	resize(120, 60)
	x.Await("the picture after a storm of resizes", fills(120, 60))

	// Each fault strikes in turn: on acquiring and presenting, and in all that a new swapchain makes.
	for _, kind := range []gpu.FaultKind{gpu.FaultOutOfDate, gpu.FaultSurfaceLost} {
		for after := range 2 {
			d.Inject(gpu.Fault{Kind: kind, After: after})
			present()
			if d.Inject(gpu.Fault{}) {
				t.Errorf("fault %d did not strike after %d calls", kind, after)
			}
			resize(100+20*after, 60)
			x.Await("the picture after the swapchain was lost", fills(100+20*after, 60))
		}
	}
	vsync := false
	renew := func(fault gpu.Fault) error {
		vsync = !vsync
		d.SetVSync(vsync)
		d.Inject(fault)
		f, err := d.Begin()
		if err == nil {
			f.Present(picture)
			_, err = f.Submit()
		}
		return err
	}
	if err := renew(gpu.Fault{Kind: gpu.FaultNoDisplay}); err == nil || !strings.Contains(err.Error(), "cannot draw to this display") {
		t.Errorf("a driver that refuses the display gave %v", err)
	}
	for after := 0; ; after++ {
		err := renew(gpu.Fault{Kind: gpu.FaultMemory, After: after})
		if d.Inject(gpu.Fault{}) && err == nil && after > 2 {
			break
		}
		if !errors.Is(err, gpu.ErrOutOfMemory) {
			t.Fatalf("failing call %d of a new swapchain gave %v", after, err)
		}
	}

	source.size = &image.Point{}
	for range 2 * gpu.FramesInFlight {
		present() // minimised: frames must still finish
	}
	source.size = &image.Point{120, 60}
	resize(160, 100)
	x.Await("the picture after a resize that only the driver noticed", fills(160, 100))
}
