//go:build !nowindow

package window

import (
	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/firn/firn/internal/window/input"
)

var namedKeys = map[glfw.Key]input.Key{
	glfw.KeyEscape: input.Escape, glfw.KeyTab: input.Tab, glfw.KeyEnter: input.Enter, glfw.KeyKPEnter: input.Enter,
	glfw.KeyLeftShift: input.Shift, glfw.KeyRightShift: input.Shift,
	glfw.KeyLeft: input.Left, glfw.KeyRight: input.Right, glfw.KeyUp: input.Up, glfw.KeyDown: input.Down,
	glfw.KeyF1: input.F1, glfw.KeyF2: input.F2, glfw.KeyF3: input.F3, glfw.KeyF5: input.F5, glfw.KeyF6: input.F6,
	glfw.KeyF9: input.F9, glfw.KeyF11: input.F11, glfw.KeyF12: input.F12,
}

func keyOf(k glfw.Key) (input.Key, bool) {
	// GLFW numbers the printable keys by their ASCII codes too.
	if k >= glfw.KeySpace && k <= glfw.KeyGraveAccent {
		return input.Key(k), true
	}
	key, ok := namedKeys[k]
	return key, ok
}

func (w *Window) listen() {
	w.glfw.SetKeyCallback(func(_ *glfw.Window, k glfw.Key, _ int, action glfw.Action, mods glfw.ModifierKey) {
		// A chord such as Alt+Tab is meant for the desktop.
		chord := mods&(glfw.ModControl|glfw.ModAlt|glfw.ModSuper) != 0
		switch key, ok := keyOf(k); {
		case ok && action == glfw.Press && !chord:
			w.input.Press(key)
		case ok && action == glfw.Release:
			w.input.Release(key)
		}
	})
	w.glfw.SetMouseButtonCallback(func(_ *glfw.Window, button glfw.MouseButton, action glfw.Action, _ glfw.ModifierKey) {
		switch {
		case button == glfw.MouseButtonLeft:
			w.input.Click(action == glfw.Press)
		case button == glfw.MouseButtonRight && action == glfw.Press:
			w.input.Press(input.RightButton)
		case button == glfw.MouseButtonRight:
			w.input.Release(input.RightButton)
		}
	})
	w.glfw.SetFramebufferSizeCallback(func(*glfw.Window, int, int) { w.measure() })
	w.glfw.SetDropCallback(func(_ *glfw.Window, paths []string) { w.input.Dropped = paths })
	w.glfw.SetScrollCallback(func(_ *glfw.Window, _, notches float64) { w.input.Wheel += notches })
	w.glfw.SetCursorPosCallback(func(_ *glfw.Window, x, y float64) { w.moveMouse(x, y) })
	// GLFW lets go of the pointer with the focus, and it may be anywhere when that returns.
	w.glfw.SetFocusCallback(func(_ *glfw.Window, focused bool) { w.focused, w.tracking = focused, false })
}

func (w *Window) moveMouse(x, y float64) {
	if w.captured && w.tracking {
		w.input.MouseX += x - w.mouseX
		w.input.MouseY += y - w.mouseY
	}
	if !w.captured {
		w.input.Pointer.X, w.input.Pointer.Y = x*w.pixelsPerUnit, y*w.pixelsPerUnit
	}
	w.mouseX, w.mouseY, w.tracking = x, y, w.focused
}
