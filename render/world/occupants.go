package world

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/snowmesh/field"
)

const (
	// elbowRoom is the radius that a member needs to appear in, in metres.
	elbowRoom = 0.22
	// farthestSpot is beyond any terrain, in metres from its centre.
	farthestSpot = 1e7
)

// occupant says what is in the way of a member that would stand at a spot, if anything is.
func (s *State) occupant(spot mgl64.Vec2) string {
	waist := mgl64.Vec3{spot[0], s.footing(spot, s.seconds) + 0.9, spot[1]}
	switch eye := s.camera.Position; {
	case onMap(eye).Sub(spot).Len() < 2*elbowRoom && math.Abs(eye[1]-waist[1]) < EyeHeight:
		return "the camera"
	case s.world.bodyAt(waist, s.seconds):
		return "a body"
	case s.world.propAt(spot):
		return "a prop"
	}
	for slot := range s.parties.seatsEnd {
		if m, ok := s.Member(slot, s.seconds); ok && onMap(m.Position).Sub(spot).Len() < 2*elbowRoom {
			return "a member of " + s.parties.list[s.parties.seats[slot].party].Name
		}
	}
	return ""
}

// bodyAt reports whether the box of one of the scene's bodies reaches someone whose waist is at a point.
func (w *World) bodyAt(waist mgl64.Vec3, seconds float64) bool {
	const halfHeight = 0.8 // m, which leaves out what lies flat on the snow
	within := func(b *Body, at mgl64.Vec2) bool { return at.Sub(onMap(waist)).Len() < b.Size.Len()/2+elbowRoom }
	touches := func(b Body) bool {
		if math.Abs(b.Position[1]-waist[1]) > b.reach(up)+halfHeight {
			return false
		}
		own := b.Rotation.Conjugate().Rotate(mgl64.Vec3{waist[0] - b.Position[0], 0, waist[2] - b.Position[2]})
		return max(math.Abs(own[0])-b.Size[0]/2, math.Abs(own[1])-b.Size[1]/2, math.Abs(own[2])-b.Size[2]/2) < elbowRoom
	}
	for i := range w.bodies {
		if b := &w.bodies[i]; !b.Moving && within(b, onMap(b.Position)) && touches(*b) {
			return true
		}
	}
	for i := range w.movers {
		m := &w.movers[i]
		if at, _ := m.trip.onMapAfter(m.trip.travelled(seconds)); m.trip.dwell > 0 || within(&w.bodies[m.index], at) {
			b := w.bodies[m.index]
			if b.Position, b.Rotation = m.pose(seconds); touches(b) {
				return true
			}
		}
	}
	return false
}

// propAt reports whether a spot is inside a building or a boulder.
func (w *World) propAt(spot mgl64.Vec2) (inside bool) {
	w.Field.DriftsIn(0, spot, spot, func(d field.Drift) {
		to := spot.Sub(d.Centre)
		x, z := to.Dot(d.Axis)/d.Half[0], (to[1]*d.Axis[0]-to[0]*d.Axis[1])/d.Half[1]
		inside = inside || d.Form == field.Building && max(math.Abs(x), math.Abs(z)) < 1 || d.Form == field.Boulder && math.Hypot(x, z) < 1
	})
	return inside
}
