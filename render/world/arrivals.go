package world

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/render/queue"
)

// PartyProvider names the provider of the parties' operations. Their subject is a party's name,
// and its members are NAME/01, the leader, NAME/02 and so on.
const PartyProvider = "parties"

// What can be asked of a party.
const (
	ActionAppear   = "appear"   // its members become bodies for the first time
	ActionReturn   = "return"   // they give up their bodies
	ActionReappear = "reappear" // they become bodies again
)

// Arrival returns the request that the party's absent members appear, or reappear, at their places
// in the file. Give it Members or Destinations for anything else.
func (p Party) Arrival(key string) queue.Request {
	if p.Seen {
		return p.request(key, ActionReappear)
	}
	return p.request(key, ActionAppear)
}

// Return returns the request that the party's present members give up their bodies.
func (p Party) Return(key string) queue.Request { return p.request(key, ActionReturn) }

func (p Party) request(key, action string) queue.Request {
	return queue.Request{Key: key, Provider: PartyProvider, Action: action, Subject: p.Name, Revision: p.Revision}
}

// partyProvider moves members between their parties and the pool of bodies.
type partyProvider struct{ *State }

func (partyProvider) Schema() int { return 1 }

func (partyProvider) AcceptsQueued() bool { return true }

func (s partyProvider) Plan(r queue.Request, seconds float64) (plan []queue.Member, err error) {
	index, ok := s.FindParty(r.Subject)
	if !ok {
		return nil, fmt.Errorf("the scene has no party %q; give the name of a [[party]]", r.Subject)
	}
	it, p, returns := &s.world.itineraries.list[index], &s.parties.list[index], r.Action == ActionReturn
	if err := s.checkAction(p, &r); err != nil {
		return nil, err
	}
	for _, name := range r.Members {
		if _, err := s.movable(index, name, returns); err != nil {
			return nil, err
		}
	}
	for k := range it.Members {
		m := queue.Member{Name: it.memberName(k)}
		if (p.presenceOf(k) != nil) != returns || len(r.Members) > 0 && !slices.Contains(r.Members, m.Name) {
			continue
		}
		if len(plan) < len(r.Destinations) {
			m.Destination = r.Destinations[len(plan)]
		} else if !returns {
			m.Destination, _ = it.trip.onMapAfter(it.along(k, it.covered(seconds)))
		}
		plan = append(plan, m)
	}
	if len(plan) == 0 {
		return nil, fmt.Errorf("no member of %q is left to %s", it.Name, r.Action)
	}
	return plan, nil
}

func (s partyProvider) checkAction(p *party, r *queue.Request) error {
	lo, hi := s.world.Field.Bounds()
	offTerrain := func(d mgl64.Vec2) bool { return d[0] < lo[0] || d[0] > hi[0] || d[1] < lo[2] || d[1] > hi[2] }
	switch {
	case r.Action != ActionAppear && r.Action != ActionReturn && r.Action != ActionReappear:
		return fmt.Errorf("a party cannot %q; use %s, %s or %s", r.Action, ActionAppear, ActionReturn, ActionReappear)
	case r.Action == ActionAppear && p.Seen:
		return fmt.Errorf("%q has appeared before; use %s", p.Name, ActionReappear)
	case r.Action == ActionReappear && !p.Seen:
		return fmt.Errorf("%q has never appeared; use %s", p.Name, ActionAppear)
	case r.Action == ActionReturn && len(r.Destinations) > 0, len(r.Data) > 0:
		return errors.New("a party takes no data, and a return no destinations; leave them out")
	case slices.ContainsFunc(r.Destinations, offTerrain):
		return fmt.Errorf("a destination is off the terrain; give x from %.1f to %.1f and z from %.1f to %.1f", lo[0], hi[0], lo[2], hi[2])
	}
	return nil
}

// movable returns the number of a party's member, if it is there to return or is not yet there.
func (s partyProvider) movable(index int, name string, returns bool) (int, error) {
	it := &s.world.itineraries.list[index]
	n, _ := strconv.Atoi(strings.TrimPrefix(name, it.Name+"/"))
	if n < 1 || n > len(it.Members) || it.memberName(n-1) != name {
		return 0, fmt.Errorf("%q has no member %q; its members are %q to %q", it.Name, name, it.memberName(0), it.memberName(len(it.Members)-1))
	}
	switch present := s.parties.list[index].presenceOf(n-1) != nil; {
	case present && !returns:
		return 0, fmt.Errorf("%q is a body already", name)
	case !present && returns:
		return 0, fmt.Errorf("%q is not a body", name)
	}
	return n - 1, nil
}

func (s partyProvider) Apply(o *queue.Operation) error {
	index, ok := s.FindParty(o.Request.Subject)
	if !ok {
		return fmt.Errorf("the scene no longer has the party %q", o.Request.Subject)
	}
	m, returns := &o.Plan[o.Applied], o.Request.Action == ActionReturn
	k, err := s.movable(index, m.Name, returns)
	switch {
	case err != nil:
		return err
	case returns:
		s.unseat(index, k)
		return nil
	case s.parties.seated == len(s.parties.seats):
		return fmt.Errorf("all %d bodies for members are in use", len(s.parties.seats))
	case !(m.Destination.Len() <= farthestSpot):
		return errors.New("its destination is off the terrain")
	}
	if occupant := s.occupant(m.Destination); occupant != "" {
		return fmt.Errorf("%s is in the way at %.1f, %.1f", occupant, m.Destination[0], m.Destination[1])
	}
	it := &s.world.itineraries.list[index]
	s.seat(index, presence{Member: k, Astray: true, Waits: true, Spot: m.Destination, Stride: it.along(k, it.covered(o.Receipt.Time))})
	return nil
}

// Release lets a party catch up from the time at which it was locked.
func (s partyProvider) Release(o *queue.Operation) {
	index, ok := s.FindParty(o.Request.Subject)
	if !ok {
		return
	}
	present := s.parties.list[index].Present
	for i := range present {
		present[i].setOff(&s.world.itineraries.list[index], math.Min(o.Receipt.Time, s.seconds), s.seconds)
		s.parties.seats[present[i].Slot].posed = false
	}
	s.layPartyTracks(index)
}
