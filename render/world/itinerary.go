package world

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/assets/scene"
)

// MaxMembersPresent caps the members of parties that are bodies at one time.
const MaxMembersPresent = 256

// An itinerary says where a party would be at any time, if nothing held it up.
type itinerary struct {
	*scene.Party
	trip        trip
	reach       float64 // m that it can cover; +Inf on a loop
	firstMember int     // counted over all parties
}

// itineraries is the parties' part of a World.
type itineraries struct {
	list              []itinerary
	byName            map[string]int
	members, lanterns int // of all the parties
}

func (w *World) placeParties() error {
	given, all := w.site.scene.Parties, &w.itineraries
	all.list, all.byName = make([]itinerary, len(given)), make(map[string]int, len(given))
	trips := map[string]*trip{}
	for i := range given {
		p := &given[i]
		if trips[p.Route] == nil {
			t, _, err := w.ride(p.Route, scene.Seat{}, 0)
			if err != nil {
				return err
			}
			trips[p.Route] = t
		}
		it := itinerary{Party: p, trip: *trips[p.Route], reach: math.Inf(1), firstMember: all.members}
		it.trip.seat, it.trip.speed = p.Seat, max(p.Speed, scene.WalkingSpeed)
		if way := &it.trip.path; !way.closed {
			if it.reach = way.length - it.along(0, 0); it.reach < 0 {
				return w.site.faultAt(p.Line, "party.start: the leader of %q would start %.1f m along a route of %.1f m; start sooner, or lengthen the route",
					p.Name, it.along(0, 0), way.length)
			}
		}
		all.list[i], all.byName[p.Name] = it, i
		all.members, all.lanterns = all.members+len(p.Members), all.lanterns+p.Lanterns
	}
	return nil
}

// MemberSlots returns how many members of parties can be bodies at one time.
func (w *World) MemberSlots() int { return min(w.itineraries.members, MaxMembersPresent) }

// LanternSlots returns how many of them can carry a lantern.
func (w *World) LanternSlots() int { return min(w.itineraries.lanterns, MaxMembersPresent) }

// covered returns the distance that the party has gone by a time, in metres.
func (it *itinerary) covered(seconds float64) float64 {
	return mgl64.Clamp(seconds*it.Speed, 0, it.reach)
}

// along returns how far along the route a member is once the party has covered a distance.
func (it *itinerary) along(member int, covered float64) float64 {
	return it.Seat.Start + float64(len(it.Members)-1-member)*it.Gap + covered
}

func (it *itinerary) memberName(member int) string { return fmt.Sprintf("%s/%02d", it.Name, member+1) }

// onMapAfter is after, without the cost of a height.
func (t *trip) onMapAfter(distance float64) (p mgl64.Vec2, yaw float64) {
	along := t.path.wrap(distance)
	yaw, _ = t.path.anglesAt(along, t.speed*cornerSeconds)
	return onMap(t.path.legs[t.path.legAt(along)].at(along).Add(t.aside(yaw))), yaw
}

// firstMemberObject is the number in the id AOV of the first party's leader.
func (w *World) firstMemberObject() int {
	return 2 + len(w.bodies) + len(w.Tubes) + len(w.wholeProps())
}

// memberObjects appends what the id AOV numbers of the parties.
func (w *World) memberObjects(objects []Object) []Object {
	for i := range w.itineraries.list {
		it := &w.itineraries.list[i]
		for k, member := range it.Members {
			objects = append(objects, Object{it.memberName(k), member.Class})
		}
	}
	return objects
}
