package world

import "github.com/firn/firn/assets/scene"

// From returns the same world as a save left it. Its states begin as the save's, its camera is the
// saved one unless the settings give another, and its built-in routes set out from there at the
// save's time. A save of another terrain is refused with [ErrOtherTerrain].
func (w *World) From(v *Save, s scene.Settings) (*World, error) {
	if err := v.fits(w); err != nil {
		return nil, err
	}
	other := *w
	other.resumes = v
	return &other, other.aim(s)
}

// resumed returns the saved camera under some settings, unless they place the camera themselves.
func (w *World) resumed(s scene.Settings) (Camera, bool) {
	if w.resumes == nil || s.Camera.Set {
		return Camera{}, false
	}
	c := Camera(w.resumes.record.Camera)
	if c.FOV = s.FOV; s.LookAt.Set {
		c = LookAt(c.Position, s.LookAt.Value, s.FOV)
	}
	return c, true
}

// setOut returns a built-in route that begins at the time of the world's save.
func (w *World) setOut(r *Route, s scene.Settings) *Route {
	if _, ok := w.resumed(s); ok {
		at, begins := r.at, w.resumes.record.Time
		r.at = func(seconds float64) Camera { return at(max(seconds-begins, 0)) }
	}
	return r
}
