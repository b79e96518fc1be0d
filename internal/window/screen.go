//go:build !nowindow

package window

import (
	"image"

	"github.com/go-gl/glfw/v3.3/glfw"
)

// ContentScale returns how many pixels the desktop would like a point of text to take.
func (w *Window) ContentScale() float64 {
	_, scale := w.glfw.GetContentScale()
	return float64(scale)
}

// SetFullScreen fills the monitor that holds most of the window, in the mode that it has, or
// puts the window back.
func (w *Window) SetFullScreen(on bool) {
	if on == (w.glfw.GetMonitor() != nil) {
		return
	}
	w.tracking = false
	if r := w.windowed; !on {
		w.glfw.SetMonitor(nil, r.Min.X, r.Min.Y, r.Dx(), r.Dy(), glfw.DontCare)
		return
	}
	w.windowed = image.Rectangle{Max: image.Pt(w.glfw.GetSize())}.Add(image.Pt(w.glfw.GetPos()))
	var best *glfw.Monitor
	var bestMode *glfw.VidMode
	most := -1
	for _, monitor := range glfw.GetMonitors() {
		mode := monitor.GetVideoMode()
		if mode == nil {
			continue
		}
		shared := image.Rect(0, 0, mode.Width, mode.Height).Add(image.Pt(monitor.GetPos())).Intersect(w.windowed)
		if area := shared.Dx() * shared.Dy(); area > most {
			best, bestMode, most = monitor, mode, area
		}
	}
	if best != nil {
		w.glfw.SetMonitor(best, 0, 0, bestMode.Width, bestMode.Height, bestMode.RefreshRate)
	}
}

// measure compares pixels with the window's own units. They differ where the desktop scales windows.
func (w *Window) measure() {
	pixels, _ := w.glfw.GetFramebufferSize()
	units, _ := w.glfw.GetSize()
	w.pixelsPerUnit = float64(pixels) / float64(max(units, 1))
}
