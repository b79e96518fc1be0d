package world

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/calc"
	"github.com/firn/firn/internal/geo"
)

// A Member is one of a party's walkers or sleds, while it is a body.
type Member struct {
	Body
	Object  int        // its index in World.Objects
	Pace    float64    // m/s, over the last 0.4 s
	Lantern mgl64.Vec3 // where its lantern hangs, from its centre and in its own axes; zero for none
}

// LanternRadius is in metres.
const LanternRadius = 0.045

// lanternPlaces hold a lantern clear of its bearer: over a walker's head and ahead of it, and over a sled's tail.
var lanternPlaces = map[scene.Shape]mgl64.Vec3{scene.ShapeWalker: {0.3, 1.0, -0.5}, scene.ShapeSled: {0, 0.62, 0.3}}

// MemberLooks returns a member, with no place, for each shape that the parties have: one with a
// lantern and one without, as far as there are such.
func (w *World) MemberLooks() (looks []Member) {
	for i := range w.itineraries.list {
		it := &w.itineraries.list[i]
		for k := range it.Members {
			m := it.look(k)
			if !slices.ContainsFunc(looks, func(known Member) bool { return known.Shape == m.Shape && known.Lantern == m.Lantern }) {
				looks = append(looks, m)
			}
		}
	}
	return looks
}

func (it *itinerary) look(member int) (m Member) {
	given := &it.Members[member]
	m.Shape, m.Size, m.Color, m.Class, m.Moving = given.Shape, given.Size, given.Color, given.Class, true
	if member < it.Lanterns {
		m.Lantern = lanternPlaces[m.Shape]
	}
	return m
}

// presence is what a member has while it is a body. A member that is not at its place in the
// file stands at Spot while its party is locked, and hurries from there once it is free.
type presence struct {
	Member  int `json:"member"`
	Slot    int `json:"slot"`
	Lantern int `json:"lantern"` // its slot, if the member carries one

	Astray bool       `json:"astray,omitempty"`
	Waits  bool       `json:"waits,omitempty"` // it has appeared, and its operation has not ended
	Spot   mgl64.Vec2 `json:"spot,omitzero"`
	Stride float64    `json:"stride,omitempty"` // its gait at Spot, as a distance along the route
	Since  float64    `json:"since,omitempty"`  // when it left Spot
	Takes  float64    `json:"takes,omitempty"`  // s to reach its place
}

// A seat is a slot of the pool of bodies.
type seat struct {
	taken         bool
	party, member int

	posed bool   // pose is that of the state's time
	snow  uint64 // and on this revision of its edits
	pose  Member
}

// MembersPresent returns how many members are bodies.
func (s *State) MembersPresent() int { return s.parties.seated }

// MembersEnd returns one past the last slot that holds a member.
func (s *State) MembersEnd() int { return s.parties.seatsEnd }

// Member returns the member in a slot, posed as it is at the state's time or was shortly before.
// A member keeps its slot until it returns to its party.
func (s *State) Member(slot int, seconds float64) (Member, bool) {
	if slot < 0 || slot >= s.parties.seatsEnd || !s.parties.seats[slot].taken {
		return Member{}, false
	}
	at := &s.parties.seats[slot]
	if seconds != s.seconds {
		return s.pose(at, seconds), true
	}
	if !at.posed || at.snow != s.edits.Revision() {
		at.pose, at.posed, at.snow = s.pose(at, seconds), true, s.edits.Revision()
	}
	return at.pose, true
}

func (s *State) forgetPoses() {
	for i := range s.parties.seatsEnd {
		s.parties.seats[i].posed = false
	}
}

func (s *State) pose(at *seat, seconds float64) Member {
	const (
		paceSeconds = 0.4
		sledReach   = 0.55 // m from a sled's middle to where its runners bear
	)
	it, here := &s.world.itineraries.list[at.party], s.parties.list[at.party].presenceOf(at.member)
	m, stop := it.look(at.member), s.lockTime(at.party)
	spot, yaw := here.place(it, min(seconds, stop))
	m.Object, m.Rotation = s.world.firstMemberObject()+it.firstMember+at.member, about(-yaw, up)
	m.Travelled = here.stride(it, min(seconds, stop))
	m.Pace = math.Abs(m.Travelled-here.stride(it, min(seconds-paceSeconds, stop))) / paceSeconds
	var footing float64
	if m.Shape == scene.ShapeSled {
		ahead := onMap(geo.Direction(yaw, 0)).Mul(sledReach)
		front, back := s.footing(spot.Add(ahead), seconds), s.footing(spot.Sub(ahead), seconds)
		footing = (front + back) / 2
		m.Rotation = m.Rotation.Mul(mgl64.QuatRotate(math.Atan((front-back)/(2*sledReach)), east))
	} else {
		footing = s.footing(spot, seconds)
	}
	m.Position = mgl64.Vec3{spot[0], footing + m.Size[1]/2, spot[1]}
	return m
}

// joined returns how much of the way from Spot to its place the member has come.
func (p *presence) joined(seconds float64) float64 {
	switch {
	case !p.Astray:
		return 1
	case p.Waits:
		return 0
	}
	return mgl64.Clamp((seconds-p.Since)/p.Takes, 0, 1)
}

func (p *presence) place(it *itinerary, seconds float64) (at mgl64.Vec2, yaw float64) {
	at, yaw = it.trip.onMapAfter(it.along(p.Member, it.covered(seconds)))
	if share := p.joined(seconds); share < 1 {
		at = p.Spot.Add(at.Sub(p.Spot).Mul(share))
	}
	return at, yaw
}

func (p *presence) stride(it *itinerary, seconds float64) float64 {
	along := it.along(p.Member, it.covered(seconds))
	if share := p.joined(seconds); share < 1 {
		return calc.Mix(p.Stride, along, share)
	}
	return along
}

// setOff has a member that stood still since one time make for the place that it has at another.
func (p *presence) setOff(it *itinerary, stopped, now float64) {
	const (
		nearEnough       = 0.05 // m
		hurry            = 0.7  // m/s faster than the party
		soonest, longest = 0.25, 4.0
	)
	from, _ := p.place(it, stopped)
	stride := p.stride(it, stopped)
	*p = presence{Member: p.Member, Slot: p.Slot, Lantern: p.Lantern}
	if to, _ := p.place(it, now); to.Sub(from).Len() > nearEnough {
		p.Astray, p.Spot, p.Stride, p.Since = true, from, stride, now
		p.Takes = mgl64.Clamp(2*to.Sub(from).Len()/hurry, soonest, longest)
	}
}

// seat makes a member a body, in the slots that it asks for if they are free and else in the
// first that are. There must be room.
func (s *State) seat(index int, p presence) {
	all := &s.parties
	if p.Slot < 0 || p.Slot >= len(all.seats) || all.seats[p.Slot].taken {
		p.Slot = slices.IndexFunc(all.seats, func(at seat) bool { return !at.taken })
	}
	all.seats[p.Slot] = seat{taken: true, party: index, member: p.Member}
	all.seated, all.seatsEnd = all.seated+1, max(all.seatsEnd, p.Slot+1)
	if p.Member < s.world.itineraries.list[index].Lanterns {
		if p.Lantern < 0 || p.Lantern >= len(all.bearers) || all.bearers[p.Lantern] != nobody {
			p.Lantern = slices.Index(all.bearers, nobody)
		}
		all.bearers[p.Lantern] = p.Slot
	}
	party := &all.list[index]
	party.Present, party.Seen = append(party.Present, p), true
}

// unseat gives up a member's body.
func (s *State) unseat(index, member int) {
	all, party := &s.parties, &s.parties.list[index]
	p := party.presenceOf(member)
	if member < s.world.itineraries.list[index].Lanterns {
		all.bearers[p.Lantern] = nobody
	}
	all.seats[p.Slot] = seat{}
	for all.seated--; all.seatsEnd > 0 && !all.seats[all.seatsEnd-1].taken; {
		all.seatsEnd--
	}
	party.Present = slices.DeleteFunc(party.Present, func(p presence) bool { return p.Member == member })
}
