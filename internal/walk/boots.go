package walk

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/snowmesh/edit"
)

// boots is the pilot's last move, as the way of its track.
type boots struct {
	from, to         mgl64.Vec2
	walked, distance float64 // m before the move, and of it
	heading, time    float64
}

// At puts the walker a little behind the eyes, so that a print comes up under them and not ahead.
func (b *boots) At(distance float64) edit.Pose {
	const behind = 0.3 // m
	sin, cos := math.Sincos(b.heading)
	at := b.from.Add(b.to.Sub(b.from).Mul((distance - b.walked) / b.distance))
	return edit.Pose{At: at.Sub(mgl64.Vec2{sin, -cos}.Mul(behind)), Heading: mgl64.RadToDeg(b.heading), Time: b.time}
}

// standOnEdits has the pilot meet the snow as it is now.
func (s *session) standOnEdits() {
	s.pilot.field = s.state.Field()
	s.pilot.solids.Cover(s.pilot.field)
}

// tread leaves the prints of a move from a place, if it was made on foot in the snow.
func (s *session) tread(from mgl64.Vec3, dt float64) {
	const (
		onSnow = 0.25 // m; a route smooths its height
		jump   = 20.0 // m/s; a route that goes faster is not walking
	)
	p, b := &s.pilot, &s.boots
	b.walked += b.distance
	b.from, b.to = mgl64.Vec2{from[0], from[2]}, mgl64.Vec2{p.position[0], p.position[2]}
	b.distance = b.to.Sub(b.from).Len()
	if b.distance == 0 || p.flying || p.walker.Airborne || s.onRoute && b.distance > jump*dt ||
		p.walker.Feet[1] > p.snow(s.seconds)+onSnow {
		b.distance = 0
		return
	}
	edits := s.state.Edits()
	before := edits.Cursor()
	b.heading, b.time = p.yaw, s.markTime()
	edits.Lay(edit.Track{Gait: edit.Boots, Way: b}, b.walked, b.walked+b.distance)
	if edits.Cursor() != before {
		// A route leaves the same prints next time, so they are nothing to rescue.
		s.touched, s.viewSave.needed = s.touched || !s.onRoute, true
	}
}
