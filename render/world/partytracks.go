package world

import (
	"math"
	"slices"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/snowmesh/edit"
)

// A trailblazer is the first of a party's walkers, or of its sleds. The others follow in its track.
type trailblazer struct {
	*itinerary
	member int
}

var gaits = [...]struct {
	shape scene.Shape
	gait  edit.Gait
}{{scene.ShapeWalker, edit.Boots}, {scene.ShapeSled, edit.Runners}}

// At gives the time at which the itinerary passes a place, whenever the party's updates do.
func (t *trailblazer) At(along float64) edit.Pose {
	at, heading := t.trip.onMapAfter(along)
	pose := edit.Pose{At: at, Heading: heading}
	if t.Speed > 0 {
		pose.Time = max(along-t.along(t.member, 0), 0) / t.Speed
	}
	return pose
}

// tracksAreDue reports whether a party should lay its tracks now. Out of sight, many parties lay
// theirs a stretch at a time, since most of the cost is in finding the place.
func (s *State) tracksAreDue(index int, apart float64) bool {
	const (
		sight   = 400 // m, about four times as far as prints are drawn
		stretch = 4   // m
	)
	it, tracked := &s.world.itineraries.list[index], s.parties.list[index].Tracked
	// Neighbours in the list have their turns as far apart as can be.
	covered, phase := it.covered(s.seconds), float64(index)*math.Phi
	return apart < sight || len(s.parties.list) <= leastSweep || covered == it.reach ||
		math.Floor(covered/stretch+phase) != math.Floor(tracked/stretch+phase)
}

func (s *State) layAllPartyTracks() {
	for i := range s.parties.list {
		s.layPartyTracks(i)
	}
}

// layPartyTracks is a party's abstract update. The tracks depend on the distance covered alone.
func (s *State) layPartyTracks(index int) {
	it, p := &s.world.itineraries.list[index], &s.parties.list[index]
	from, to := p.Tracked, it.covered(min(s.seconds, s.lockTime(index)))
	if p.Tracked = to; to <= from {
		return
	}
	// After a leap of the clock, the store would forget what is further back than the party's share of it.
	const metresPerPrint = 0.666
	from = max(from, to-metresPerPrint*edit.MaxPrints/float64(len(s.parties.list)))
	for _, g := range gaits {
		first := slices.IndexFunc(it.Members, func(b scene.Body) bool { return b.Shape == g.shape })
		if first < 0 {
			continue
		}
		start := it.along(first, from)
		if from == 0 {
			start = it.Seat.Start // those behind have to walk up to where it set out
		}
		s.parties.way = trailblazer{it, first}
		s.edits.Lay(edit.Track{Gait: g.gait, Way: &s.parties.way}, start, it.along(first, to))
	}
}
