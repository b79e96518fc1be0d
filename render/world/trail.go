package world

import (
	"math"

	"github.com/firn/firn/assets/scene"
)

// A trail is cut into pieces of about trailStep metres, within these counts.
const (
	trailStep                     = 0.4
	leastTrailCuts, mostTrailCuts = 8, 64
)

// trail is the last stretch of a trip. Piece n covers the route from n steps to n+1 steps, so it
// stays where it is while the head and the tail pass over it.
type trail struct {
	trip   *trip
	length float64 // m at its longest
	step   float64 // m
	fades  bool    // its tail moves on after the route has ended
	colors gradient
}

func (w *World) roll(t *Tube, given *scene.Tube) error {
	ride, _, err := w.ride(given.Route, given.Seat, given.Above)
	if err != nil {
		return err
	}
	tr := &trail{trip: ride, length: given.Length + given.Seconds*ride.speed, fades: given.Seconds > 0, colors: given.Colors}
	pieces := min(max(math.Ceil(tr.length/trailStep), leastTrailCuts), mostTrailCuts)
	tr.step = tr.length / pieces
	t.Step = tr.step
	ride.footholds = newFootholds(tr.length)
	t.trail, t.Segments, t.Moving, t.Rolling = tr, int(pieces)+1, true, true

	const samples = 1024
	between := ride.path.length / samples
	for i := range samples + 1 {
		p, _, _ := ride.after(float64(i)*between, 0)
		const steepest = 3 // m of the trail to a metre on the map
		t.include(p, steepest*between+math.Abs(given.Seat.Offset))
	}
	return nil
}

func (tr *trail) segments(seconds float64, into []Segment) []Segment {
	head := tr.trip.travelled(seconds)
	lead := head // where the head would be if the route went on
	if tr.fades {
		lead = max(head, tr.trip.seat.Start+seconds*tr.trip.speed)
	}
	tail := max(lead-tr.length, 0)
	// Rounding must not leave a piece with no length at either end.
	const sliver = 1e-4
	first, end := math.Floor(tail/tr.step+sliver), math.Ceil(head/tr.step-sliver)
	if head-tail < sliver*tr.step {
		return into
	}
	var s Segment
	reach := func(along float64) {
		s.A, s.ColorA = s.B, s.ColorB
		s.B, _, _ = tr.trip.after(along, seconds)
		s.ColorB = tr.colors.at((lead - along) / tr.length)
	}
	reach(tail)
	for n := first; n < end; n++ {
		reach(min((n+1)*tr.step, head))
		s.Serial = int64(n)
		into = append(into, s)
	}
	return into
}
