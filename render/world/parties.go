package world

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/render/queue"
)

// A Party is one of the scene's parties, as it is at the state's time.
type Party struct {
	Name     string
	Position mgl64.Vec2 // x and z of its leader's place
	Heading  float64    // degrees clockwise from north
	Distance float64    // m that it has covered
	Members  int
	Present  int  // members that are bodies; with none, it is abstract
	Seen     bool // some of them have been bodies before
	Locked   bool // by an operation, since whose admission it stands still
	Revision uint64
}

// party is what lasts of a party. Where it is follows from the time.
type party struct {
	Name    string     `json:"name"`
	Tracked float64    `json:"tracked"`        // m that it had covered when it last laid tracks
	Near    bool       `json:"near,omitempty"` // the camera was, when it last looked
	Owed    bool       `json:"owed,omitempty"` // its members have yet to follow Near
	Seen    bool       `json:"seen,omitempty"`
	Present []presence `json:"present,omitempty"`
}

func (p *party) presenceOf(member int) *presence {
	if i := slices.IndexFunc(p.Present, func(p presence) bool { return p.Member == member }); i >= 0 {
		return &p.Present[i]
	}
	return nil
}

// parties is the parties' part of a State.
type parties struct {
	list []party     // as the world's itineraries
	next int         // whose abstract update is due next
	way  trailblazer // kept here so that laying tracks allocates nothing

	seats            []seat
	seated, seatsEnd int
	bearers          []int // for each lantern's slot, that of its member
}

const nobody = -1

func newParties(w *World) parties {
	all := parties{
		list: make([]party, len(w.itineraries.list)), seats: make([]seat, w.MemberSlots()),
		bearers: slices.Repeat([]int{nobody}, w.LanternSlots()),
	}
	for i := range all.list {
		all.list[i].Name = w.itineraries.list[i].Name
	}
	return all
}

// Parties returns how many parties there are.
func (s *State) Parties() int { return len(s.parties.list) }

// FindParty returns the index of the party with a name.
func (s *State) FindParty(name string) (index int, ok bool) {
	index, ok = s.world.itineraries.byName[name]
	return index, ok
}

// Party returns a party by its index, from 0 to Parties()-1 in the scene's order.
func (s *State) Party(index int) Party {
	it, own, stop := &s.world.itineraries.list[index], &s.parties.list[index], s.lockTime(index)
	p := Party{
		Name: it.Name, Distance: it.covered(min(s.seconds, stop)), Members: len(it.Members), Present: len(own.Present),
		Seen: own.Seen, Locked: !math.IsInf(stop, 1), Revision: s.queue.Revision(PartyProvider, it.Name),
	}
	p.Position, p.Heading = it.trip.onMapAfter(it.along(0, p.Distance))
	return p
}

// lockTime returns when the operation that holds a party was admitted, or +Inf if none does.
func (s *State) lockTime(index int) float64 {
	if pending, faulted := s.queue.Waiting(); pending+faulted > 0 {
		if o, locked := s.queue.Holder(PartyProvider, s.parties.list[index].Name); locked {
			return o.Receipt.Time
		}
	}
	return math.Inf(1)
}

const (
	// Each abstract party is updated once in sweepSeconds, or sooner if leastSweep a tick allows.
	sweepSeconds = 0.25
	leastSweep   = 32
	// leaving is how much further than its near range the camera goes before a party returns.
	leaving = 1.25
	// cameraKey begins the keys of the operations that the camera's coming and going asks for.
	cameraKey = "camera/"
)

// tickParties updates the parties that are in sight, and the others' share of a time.
func (s *State) tickParties(elapsed float64, mode queue.Mode) {
	all := &s.parties
	count := float64(len(all.list))
	for range int(min(max(math.Ceil(count*math.Abs(elapsed)/sweepSeconds), leastSweep), count)) {
		middle, apart := s.bearing(all.next)
		if mode == queue.Immediate || s.tracksAreDue(all.next, apart) {
			s.layPartyTracks(all.next)
		}
		s.watch(all.next, s.isNear(all.next, middle, apart), mode)
		all.next = (all.next + 1) % len(all.list)
	}
	for _, at := range all.seats[:all.seatsEnd] {
		if at.taken && all.list[at.party].Present[0].Member == at.member {
			s.layPartyTracks(at.party)
		}
	}
}

// watch has a party's members follow the camera's coming and going. It acts once on each, so
// what a caller asks of a party holds until the next.
func (s *State) watch(index int, near bool, mode queue.Mode) {
	it, p := &s.world.itineraries.list[index], &s.parties.list[index]
	if near != p.Near {
		p.Near, p.Owed = near, true
	}
	if pending, faulted := s.queue.Waiting(); faulted > 0 || pending > 0 && p.Owed {
		if o, locked := s.queue.Holder(PartyProvider, it.Name); locked {
			// Nobody else would recover these, and a party that waited for it would never move again.
			if o.Status != queue.Faulted || !strings.HasPrefix(o.Receipt.Key, cameraKey) || s.queue.Suspension(o.Receipt.Key) != nil {
				return
			}
			_, err := s.queue.Settle(o.Receipt.Key)
			s.note(err)
			p.Owed = true
		}
	}
	if p.Owed {
		s.follow(index, mode)
	}
}

// bearing returns where the middle of a party is due, and how far its nearer end may be from the camera on the map.
func (s *State) bearing(index int) (middle mgl64.Vec2, apart float64) {
	it := &s.world.itineraries.list[index]
	half := float64(len(it.Members)-1) * it.Gap / 2
	middle, _ = it.trip.onMapAfter(it.Seat.Start + half + it.covered(s.seconds))
	to := middle.Sub(onMap(s.camera.Position))
	return middle, max(math.Sqrt(to.LenSqr())-half, 0)
}

func (s *State) isNear(index int, middle mgl64.Vec2, apart float64) bool {
	reach := s.world.itineraries.list[index].Near
	if s.parties.list[index].Near {
		reach *= leaving
	}
	return apart < reach && math.Hypot(apart, s.camera.Position[1]-s.world.Field.Ground(middle[0], middle[1])) < reach
}

// follow asks for the members of a free party to come or go, as many as can.
func (s *State) follow(index int, mode queue.Mode) {
	it, p := &s.world.itineraries.list[index], &s.parties.list[index]
	var members []string
	if p.Near {
		members = s.couldAppear(index)
		p.Owed = len(p.Present)+len(members) < len(it.Members)
	} else {
		p.Owed = false
	}
	if p.Near && len(members) == 0 || !p.Near && len(p.Present) == 0 {
		return
	}
	r := s.Party(index).Return(s.FreshKey(cameraKey))
	if p.Near {
		r = s.Party(index).Arrival(r.Key)
		r.Members = members
	}
	if err := s.submit(r, mode); err != nil {
		s.note(err)
	}
}

// couldAppear names the absent members of a party whose places are free, if there is room for them.
func (s *State) couldAppear(index int) (names []string) {
	it, p := &s.world.itineraries.list[index], &s.parties.list[index]
	room := len(s.parties.seats) - s.parties.seated
	for o := range s.queue.Line() {
		if o.Request.Provider == PartyProvider && o.Request.Action != ActionReturn {
			room -= len(o.Plan) - o.Applied
		}
	}
	if room < len(it.Members)-len(p.Present) {
		return nil
	}
	for k := range it.Members {
		if p.presenceOf(k) != nil {
			continue
		}
		if spot, _ := it.trip.onMapAfter(it.along(k, it.covered(s.seconds))); s.occupant(spot) == "" {
			names = append(names, it.memberName(k))
		}
	}
	return names
}

// FreshKey returns a key that begins with a prefix, and that no operation has.
func (s *State) FreshKey(prefix string) string {
	for n := s.queue.Len(); ; n++ {
		key := prefix + strconv.Itoa(n)
		if _, taken := s.queue.Find(key); !taken {
			return key
		}
	}
}
