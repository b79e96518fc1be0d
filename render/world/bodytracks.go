package world

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/calc"
	"github.com/firn/firn/snowmesh/edit"
	"github.com/firn/firn/snowmesh/field"
)

const (
	// touching is how far above the snow a body still leaves a track, in metres.
	touching = 0.05
	// lapsAtOnce is how much of a loop one tick lays beyond a whole lap, in metres. A scene that
	// starts after days would else spend minutes on prints that later laps cover.
	lapsAtOnce = 20_000
)

// tracks follows the bodies that ride routes. It follows from a state's world and store, and is not saved.
type tracks struct {
	base, field *field.Field // the world's, and that with the store's marks
	riders      []rider
}

// Field returns the world's field with all of the state's marks in it, now and later. Moving to a
// world with other snow makes a new one.
func (s *State) Field() *field.Field {
	if t, base := &s.tracks, s.world.Field; t.base != base || t.field.Edits() != s.edits {
		*t = tracks{base, base.WithEdits(s.edits), ridersOf(s.world)}
	}
	return s.tracks.field
}

// A rider is a body on its route, as the way of its track.
type rider struct {
	trip  *trip
	track edit.Track
	under float64 // from its centre down to its underside, in metres
	laid  float64 // distance so far
}

// trackOf returns what a body leaves, but for its way.
func trackOf(b Body) edit.Track {
	// A walker's stride is stretched with its body from back to front.
	const walkerLength, sledWidth = 0.45, 0.55
	switch b.Shape {
	case scene.ShapeWalker:
		return edit.Track{Gait: edit.Boots, Size: b.Size[2] / walkerLength}
	case scene.ShapeSled:
		return edit.Track{Gait: edit.Runners, Size: b.Size[0] / sledWidth}
	case scene.ShapeBox:
		return edit.Track{Gait: edit.Dragging, Size: 2 * b.reach(east)}
	default:
		// A round body touches with less than its width.
		return edit.Track{Gait: edit.Dragging, Size: 1.2 * b.reach(east)}
	}
}

// layBodyTracks brings every track up to the state's time. A track that is laid again changes
// nothing, so after a load each starts over.
func (s *State) layBodyTracks() {
	store := s.Field().Edits()
	for i := range s.tracks.riders {
		r := &s.tracks.riders[i]
		if to := r.trip.travelled(s.seconds); to > r.laid {
			store.Lay(r.track, max(r.laid, to-r.trip.path.length-lapsAtOnce), to)
			r.laid = to
		}
	}
}

func ridersOf(w *World) []rider {
	riders := make([]rider, len(w.movers))
	for i, m := range w.movers {
		body := w.bodies[m.index]
		riders[i] = rider{trip: m.trip, track: trackOf(body), under: body.reach(up)}
		riders[i].track.Way = &riders[i]
	}
	return riders
}

// At is where the body is after a distance. What it covered before time 0 counts as of then.
func (r *rider) At(distance float64) edit.Pose {
	t := r.trip
	along := t.path.wrap(distance)
	leg := &t.path.legs[t.path.legAt(along)]
	yaw, _ := t.path.anglesAt(along, t.speed*cornerSeconds)
	p, seconds := leg.at(along).Add(t.aside(yaw)), max(distance-t.seat.Start, 0)/t.speed
	if !leg.draped {
		p[1] -= t.field.Surface(p[0], p[2], seconds)
	}
	if p[1]-r.under > touching {
		seconds = math.NaN()
	}
	return edit.Pose{At: mgl64.Vec2{p[0], p[2]}, Heading: yaw, Time: seconds}
}

// sinking is how far a traveller goes into snow of a depth, which is about half way down its track.
func sinking(depth, packed float64) float64 { return min(0.04*(1-0.6*packed), depth/2) }

// Bodies is [World.Bodies] on the state's snow: those that travel follow its edits, and sink into it.
func (s *State) Bodies(seconds float64, into []Body) []Body {
	into = s.world.Bodies(seconds, into)
	for i := range s.world.movers {
		m := &s.world.movers[i]
		s.settle(&into[m.index], m.trip, seconds)
	}
	return into
}

func (s *State) settle(b *Body, t *trip, seconds float64) {
	const spread = 0.3 // m over which a wall is felt
	f, at := s.world.Field, mgl64.Vec2{b.Position[0], b.Position[2]}
	under := t.underfoot(b.Travelled, at, seconds)
	// One that flies is left alone, and one that takes off does so smoothly.
	grip := 1 - calc.Smoothstep(0.3, 1, b.Position[1]-b.reach(up)-under.surface)
	rise, sunk := 0.0, under.sinking
	reach := mgl64.Vec2{spread, spread}
	if s.edits.Revision() != f.Edits().Revision() && !s.edits.SameEdits(f.Edits(), at.Sub(reach), at.Add(reach)) {
		q := edit.Query{At: at, Seconds: seconds, Fall: f.Snow().Fall, NoPrints: true}
		fresh := f.Fresh().Depth(at[0], at[1], seconds)
		depth, wasPacked := f.Edits().Sample(q, fresh)
		_, packed := s.edits.Sample(q, fresh)
		for _, aside := range [...]mgl64.Vec2{{spread, 0}, {-spread, 0}, {0, spread}, {0, -spread}} {
			q.At = at.Add(aside)
			was, _ := f.Edits().Sample(q, fresh)
			is, _ := s.edits.Sample(q, fresh)
			rise += (is - was) / 4
		}
		sunk += sinking(max(depth+rise, 0), packed) - sinking(depth, wasPacked)
	}
	b.Position[1] += grip * (rise - sunk)
}
