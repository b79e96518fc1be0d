package world

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/geo"
	"github.com/firn/firn/internal/suggest"
	"github.com/firn/firn/snowmesh/field"
)

// Speeds of the built-in routes.
const (
	runSpeed  = 6  // m/s
	flySpeed  = 60 // m/s
	turnSpeed = 90 // degrees a second
)

// Route moves a camera. It is safe for concurrent use.
type Route struct {
	Warnings []string // about its GPX file

	at       func(seconds float64) Camera
	duration float64
}

// At returns the camera at a time. It keeps no state and allocates nothing.
func (r *Route) At(seconds float64) Camera { return r.at(seconds) }

// Duration returns the time at which the route ends, if it does. The built-in ones never do.
func (r *Route) Duration() (seconds float64, finite bool) {
	return r.duration, !math.IsInf(r.duration, 1)
}

// RouteNames lists the built-in routes, and then the scene's own.
func (w *World) RouteNames() []string {
	names := []string{"still", "walk", "run", "fly", "turn", "teleport"}
	for _, own := range w.site.scene.Routes {
		if !slices.Contains(names, own.Name) {
			names = append(names, own.Name)
		}
	}
	return names
}

// Route returns the route that s.Route names, or still if it is empty, at s.Speed and
// s.Altitude. A route of the scene's wins over a built-in one of the same name.
func (w *World) Route(s scene.Settings) (*Route, error) {
	name := cmp.Or(s.Route, "still")
	if own, ok := w.site.scene.Route(name); ok && len(own.Points) > 0 {
		return w.ownRoute(own, s), nil
	}
	r := &Route{duration: math.Inf(1)}
	standing := w.Camera
	standing.Position = hover(w.Field, standing.Position, s.Altitude, 0)
	moving := &shuttle{field: w.Field, start: w.Camera, altitude: s.Altitude}
	switch name {
	case "still":
		r.at = func(float64) Camera { return standing }
		return r, nil
	case "turn":
		speed := cmp.Or(s.Speed, turnSpeed)
		r.at = func(seconds float64) Camera { return standing.turned(seconds * speed) }
		return w.setOut(r, s), nil
	case "walk":
		moving.speed = scene.WalkingSpeed
	case "run":
		moving.speed = runSpeed
	case "fly", "teleport":
		moving.speed, moving.flies, moving.jumps = flySpeed, true, name == "teleport"
	default:
		if w.site.followsFile(name) {
			return w.fileRoute(s)
		}
		return nil, fmt.Errorf("%s has no route %q; use %s, or name a GPX file", w.site.scene.Name, name, suggest.OneOf(w.RouteNames()))
	}
	moving.speed = cmp.Or(s.Speed, moving.speed)
	r.at = moving.launch().at
	return w.setOut(r, s), nil
}

func (w *World) ownRoute(own scene.Route, s scene.Settings) *Route {
	own.Speed = cmp.Or(s.Speed, own.Speed)
	yaw, _ := geo.Angles(w.Camera.heading())
	t := newTrip(w.Field, own, EyeHeight, yaw)
	t.altitude = s.Altitude
	pose := t.at
	if own.Recorded && own.Dwell == 0 && t.path.length > 0 {
		g := newGlide(t)
		pose = func(seconds float64) (mgl64.Vec3, float64, float64) { return g.after(t.travelled(seconds), seconds) }
	}
	focus := s.LookAt
	if !focus.Set && own.LookAt.Set {
		focus = scene.Some(place(w.Field, own.LookAt.Value, 0))
	}
	return &Route{duration: t.duration(), at: func(seconds float64) Camera {
		p, yaw, pitch := pose(seconds)
		if focus.Set {
			return LookAt(p, focus.Value, w.Camera.FOV)
		}
		return facing(p, geo.Direction(0, pitch), w.Camera.FOV).turned(yaw)
	}}
}

// hover lifts a point that does not travel to altitude above itself or the snow, whichever is higher.
func hover(f *field.Field, p mgl64.Vec3, altitude, seconds float64) mgl64.Vec3 {
	if altitude > 0 {
		p[1] = max(p[1], f.Surface(p[0], p[2], seconds)) + altitude
	}
	return p
}

// periods counts the whole periods in a time. A frame's time is n/fps, which may round to just
// under the boundary that it is meant to fall on.
func periods(seconds, period float64) float64 { return math.Floor(seconds/period + 1e-9) }
