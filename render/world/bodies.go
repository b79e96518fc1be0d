package world

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/assets/scene"
)

// Body is a signed-distance shape at one moment.
type Body struct {
	Shape          scene.Shape
	Position, Size mgl64.Vec3 // centre and full extents
	Rotation       mgl64.Quat // from the body's axes to the world's
	Color          mgl64.Vec3 // albedo
	Luminance      float64    // it emits Color*Luminance cd/m²
	Moving         bool       // it has a route, whether or not it has reached the end
	Travelled      float64    // m along its route, which sets a walker's gait
	Class          string
}

// Bodies returns the bodies at a time, always in the scene's order. It reuses the memory of into.
func (w *World) Bodies(seconds float64, into []Body) []Body {
	into = append(into[:0], w.bodies...)
	for i := range w.movers {
		m := &w.movers[i]
		body := &into[m.index]
		body.Position, body.Rotation = m.pose(seconds)
		body.Travelled = m.trip.travelled(seconds)
	}
	return into
}

// Travelled returns the Travelled of one of [World.Bodies] at a time, and costs far less.
func (w *World) Travelled(body int, seconds float64) float64 {
	if i, moves := slices.BinarySearchFunc(w.movers, body, func(m mover, body int) int { return m.index - body }); moves {
		return w.movers[i].trip.travelled(seconds)
	}
	return 0
}

func (w *World) placeBodies() error {
	sc := w.site.scene
	w.bodies = make([]Body, len(sc.Bodies))
	for i, given := range sc.Bodies {
		body := Body{
			Shape: given.Shape, Size: given.Size, Rotation: rotation(given.Yaw, given.Pitch, given.Roll),
			Color: given.Color, Luminance: given.Luminance, Moving: given.Route != "", Class: given.Class,
		}
		body.Position = place(w.Field, given.Position, body.reach(up))
		w.bodies[i] = body
		if !body.Moving {
			continue
		}
		height := body.Position[1] - w.Field.Surface(body.Position[0], body.Position[2], 0)
		m, err := w.newMover(i, given.Route, given.Seat, body.Rotation, height)
		if err != nil {
			return err
		}
		w.movers = append(w.movers, m)
	}
	return nil
}

// reach returns how far the body extends from its centre in a unit direction.
func (b Body) reach(direction mgl64.Vec3) float64 {
	d := b.Rotation.Conjugate().Rotate(direction)
	reach := mgl64.Vec3{d[0] * b.Size[0], d[1] * b.Size[1], d[2] * b.Size[2]}.Mul(0.5)
	switch b.Shape {
	case scene.ShapeSphere:
		return reach.Len()
	case scene.ShapeCapsule:
		radius := min(b.Size[0], b.Size[1], b.Size[2]) / 2
		return radius + math.Abs(d[1])*(b.Size[1]/2-radius)
	default:
		return math.Abs(reach[0]) + math.Abs(reach[1]) + math.Abs(reach[2])
	}
}
