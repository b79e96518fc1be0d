package world

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/geo"
)

// mover carries one body or prop along a route.
type mover struct {
	index int
	trip  *trip
	own   mgl64.Quat                 // its rotation while it heads north
	focus scene.Optional[mgl64.Vec3] // faced in place of the way ahead
}

// ride returns a trip along one of the scene's routes, at a height above the snow.
func (w *World) ride(name string, seat scene.Seat, height float64) (*trip, scene.Route, error) {
	route, ok := w.site.scene.Route(name)
	if !ok || len(route.Points) == 0 {
		return nil, route, fmt.Errorf("%s: route %q has no points; add them", w.site.scene.Name, name)
	}
	t := newTrip(w.Field, route, height, 0)
	t.seat = seat
	return t, route, nil
}

func (w *World) newMover(index int, name string, seat scene.Seat, own mgl64.Quat, height float64) (mover, error) {
	t, route, err := w.ride(name, seat, height)
	m := mover{index: index, trip: t, own: own}
	if route.LookAt.Set {
		m.focus = scene.Some(place(w.Field, route.LookAt.Value, 0))
	}
	return m, err
}

func (m *mover) pose(seconds float64) (mgl64.Vec3, mgl64.Quat) {
	position, yaw, _ := m.trip.at(seconds)
	if m.focus.Set {
		yaw = geo.Heading(onMap(m.focus.Value.Sub(position)))
	}
	return position, about(-yaw, up).Mul(m.own)
}

func about(degrees float64, axis mgl64.Vec3) mgl64.Quat {
	return mgl64.QuatRotate(mgl64.DegToRad(degrees), axis)
}

// rotation rolls a body to its right, raises its front, which is -Z, and turns it clockwise.
func rotation(yaw, pitch, roll float64) mgl64.Quat {
	return about(-yaw, up).Mul(about(pitch, east)).Mul(about(roll, north))
}
