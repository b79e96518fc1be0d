package stream

import (
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl64"
)

// A State says how far a page has come. Sources ask for Loaded or Activated.
type State uint8

// The states, from lowest to highest.
const (
	Unloaded  State = iota
	Pending         // asked for, and not yet applied
	Spare           // in memory, though nothing asks for it any more
	Loaded          // in memory
	Activated       // drawn and walkable
)

// String returns the state's name.
func (s State) String() string {
	return [...]string{"unloaded", "pending", "spare", "loaded", "activated"}[s]
}

// A Key names a page: its layer's place in the streamer's list, and its column and row there.
type Key struct{ Layer, X, Z int }

// page is what the streamer knows of a page that is asked for or in memory.
type page struct {
	// These never change, so workers may read them.
	key   Key
	layer *Layer
	epoch uint64 // in which it was asked for
	since time.Time

	taken bool // by a worker; guarded by the pool's mutex

	claim
	planned  uint64 // the last epoch that wanted it
	resident bool
}

// State returns a page's state.
func (s *Streamer) State(k Key) State { return s.stateOf(s.pages[k]) }

func (s *Streamer) stateOf(p *page) State {
	switch {
	case p == nil:
		return Unloaded
	case !p.resident:
		return Pending
	case p.planned != s.epoch:
		return Spare
	}
	return p.state
}

// Least returns the lowest state among a layer's pages that touch a box of x and z.
func (s *Streamer) Least(layer int, lo, hi mgl64.Vec2) State {
	least := Activated
	for x, z := range s.layers[layer].Touching(lo, hi) {
		least = min(least, s.State(Key{layer, x, z}))
	}
	return least
}

// Walkable reports whether the 3×3 cells around a point are in memory at full resolution.
func (s *Streamer) Walkable(at mgl64.Vec2) bool {
	lo, hi := s.Ring(at)
	for i, l := range s.layers {
		if l.Walkable && s.Least(i, lo, hi) < Spare {
			return false
		}
	}
	return true
}

// A Cell is a page that is pending or in memory.
type Cell struct {
	Key
	State State
}

// Cells lists the pages that are asked for, most urgent first, and then the spare ones. It reuses
// the memory of into.
func (s *Streamer) Cells(into []Cell) []Cell {
	into = slices.Grow(into[:0], len(s.pages))
	for _, list := range [...][]*page{s.wanted, s.spare} {
		for _, p := range list {
			into = append(into, Cell{p.key, s.stateOf(p)})
		}
	}
	return into
}
