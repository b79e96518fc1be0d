//go:build !nowindow

// Package window opens a desktop window that Vulkan can draw to, and gathers its
// input. It is the only importer of GLFW, and must be used from the main goroutine.
package window

import (
	"errors"
	"fmt"
	"image"
	"io"
	"log"
	"os"
	"runtime"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/firn/firn/internal/window/input"
)

// GLFW must be called from the process's first thread.
func init() { runtime.LockOSThread() }

// Window is an open window. A process has at most one.
type Window struct {
	glfw  *glfw.Window
	input input.State

	captured       bool
	focused        bool
	tracking       bool // mouseX and mouseY hold a position seen since the capture
	mouseX, mouseY float64
	pixelsPerUnit  float64
	windowed       image.Rectangle // where it was before it filled the screen
}

// Open opens a resizable window, which stays hidden until Show.
func Open(title string, width, height int) (*Window, error) {
	// X11 counts pixels in 16 bits, and ends a program that asks for more.
	const largest = 1<<15 - 1
	if width > largest || height > largest {
		return nil, fmt.Errorf("a window cannot be %dx%d pixels; lower --size", width, height)
	}
	// The binding reports the window system's faults through the standard logger.
	defer log.SetOutput(log.Writer())
	log.SetOutput(io.Discard)
	if !start() {
		return nil, noDisplay()
	}
	glfw.WindowHint(glfw.ClientAPI, glfw.NoAPI)
	glfw.WindowHint(glfw.AutoIconify, glfw.False)
	glfw.WindowHint(glfw.Visible, glfw.False)
	glfw.WindowHintString(glfw.X11ClassName, "Firn")
	glfw.WindowHintString(glfw.X11InstanceName, "firn")
	handle, err := create(title, width, height)
	if err != nil {
		glfw.Terminate()
		return nil, fmt.Errorf("cannot open a window: %w; `firn capture` renders without one", err)
	}
	w := &Window{glfw: handle}
	w.measure()
	w.listen()
	return w, nil
}

// start reports whether GLFW has reached a display. Init returns nil when it has not, and the next call panics.
func start() (ok bool) {
	defer func() { ok = recover() == nil && ok }()
	if glfw.Init() != nil {
		return false
	}
	glfw.GetTime()
	return true
}

// create turns the panic with which the binding meets a refused window into an error.
func create(title string, width, height int) (w *glfw.Window, err error) {
	defer func() {
		if recover() != nil {
			err = errors.New("the display refused it")
		}
	}()
	return glfw.CreateWindow(width, height, title, nil, nil)
}

func noDisplay() error {
	cause := "DISPLAY is not set"
	if display := os.Getenv("DISPLAY"); display != "" {
		cause = fmt.Sprintf("DISPLAY is %q, which does not answer", display)
	}
	return fmt.Errorf("there is no display to open a window on (%s); `firn capture -o out.png` renders without one", cause)
}

// Close closes the window. What draws to it must be closed first.
func (w *Window) Close() { glfw.Terminate() }

// Show puts the window on the screen.
func (w *Window) Show() { w.glfw.Show() }

// SetTitle changes the window's title.
func (w *Window) SetTitle(title string) { w.glfw.SetTitle(title) }

// FramebufferSize returns the window's size in pixels, which is zero while it is minimised.
func (w *Window) FramebufferSize() (width, height int) {
	if w.glfw.GetAttrib(glfw.Iconified) == glfw.True {
		return 0, 0
	}
	return w.glfw.GetFramebufferSize()
}

// Poll returns what happened since the last call, after waiting at most wait
// for something to happen. The result is valid until the next call.
func (w *Window) Poll(wait time.Duration) *input.State {
	w.input.Next()
	if wait > 0 {
		glfw.WaitEventsTimeout(wait.Seconds())
	} else {
		glfw.PollEvents()
	}
	w.input.ReadGamepad(w.gamepad())
	w.input.Closed = w.glfw.ShouldClose()
	return &w.input
}

// CaptureMouse hides the pointer and has Poll report its movement, or gives it back.
func (w *Window) CaptureMouse(on bool) {
	w.captured, w.tracking = on, false
	mode := glfw.CursorNormal
	if on {
		mode = glfw.CursorDisabled
	}
	if w.glfw.SetInputMode(glfw.CursorMode, mode); !on {
		// GLFW puts the pointer back where it was, and sends no event.
		w.moveMouse(w.glfw.GetCursorPos())
	}
}
