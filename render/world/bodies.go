package world

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/assets/scene"
)

// Body is a box or an ellipsoid at one moment.
type Body struct {
	Shape          scene.Shape
	Position, Size mgl64.Vec3 // centre and full extents
	Rotation       mgl64.Quat // from the body's axes to the world's
	Color          mgl64.Vec3 // albedo
	Luminance      float64    // it emits Color*Luminance cd/m²
	Moving         bool       // it has a route, whether or not it has reached the end
}

// mover carries one body along a route.
type mover struct {
	body  int
	trip  *trip
	focus scene.Optional[mgl64.Vec3] // faced in place of the way ahead
}

// Bodies returns the bodies at a time, always in the scene's order. It reuses the memory of into.
func (w *World) Bodies(seconds float64, into []Body) []Body {
	into = append(into[:0], w.bodies...)
	for _, m := range w.movers {
		body := &into[m.body]
		var yaw float64
		body.Position, yaw, _ = m.trip.at(seconds)
		if m.focus.Set {
			to := m.focus.Value.Sub(body.Position)
			yaw = mgl64.RadToDeg(math.Atan2(to[0], -to[2]))
		}
		body.Rotation = rotation(yaw, 0, 0).Mul(body.Rotation)
	}
	return into
}

func (w *World) placeBodies() error {
	sc := w.site.scene
	w.bodies = make([]Body, len(sc.Bodies))
	for i, given := range sc.Bodies {
		body := Body{
			Shape: given.Shape, Size: given.Size, Rotation: rotation(given.Yaw, given.Pitch, given.Roll),
			Color: given.Color, Luminance: given.Luminance, Moving: given.Route != "",
		}
		body.Position = place(w.Field, given.Position, body.halfHeight())
		w.bodies[i] = body
		if !body.Moving {
			continue
		}
		route, ok := sc.Route(given.Route)
		if !ok || len(route.Points) == 0 {
			return fmt.Errorf("%s: body %d follows route %q, which has no points; add them", sc.Name, i+1, given.Route)
		}
		height := body.Position[1] - w.Field.Surface(body.Position[0], body.Position[2], 0)
		m := mover{body: i, trip: newTrip(w.Field, route, height, 0)}
		if route.LookAt.Set {
			m.focus = scene.Some(place(w.Field, route.LookAt.Value, 0))
		}
		w.movers = append(w.movers, m)
	}
	return nil
}

// rotation rolls a body to its right, raises its front, which is -Z, and turns it clockwise.
func rotation(yaw, pitch, roll float64) mgl64.Quat {
	about := func(degrees float64, axis mgl64.Vec3) mgl64.Quat {
		return mgl64.QuatRotate(mgl64.DegToRad(degrees), axis)
	}
	return about(-yaw, up).Mul(about(pitch, mgl64.Vec3{1, 0, 0})).Mul(about(roll, north))
}

// halfHeight returns how far the body reaches below its centre.
func (b Body) halfHeight() float64 {
	vertical := b.Rotation.Conjugate().Rotate(up)
	reach := mgl64.Vec3{vertical[0] * b.Size[0], vertical[1] * b.Size[1], vertical[2] * b.Size[2]}.Mul(0.5)
	if b.Shape == scene.ShapeSphere {
		return reach.Len()
	}
	return math.Abs(reach[0]) + math.Abs(reach[1]) + math.Abs(reach[2])
}
