package world

import (
	"errors"
	"fmt"
	"math"
	"math/bits"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

// MaxLooseLamps caps the lamps that a program has added or changed.
const MaxLooseLamps = 1024

// A looseLamp is one that a program has added or changed. Its slot is its place in the state's list.
type looseLamp struct {
	Lamp
	index int // among the world's lamps, or past them for one that was added; nobody in a free slot
}

// Lamp returns a lamp as it is now: one of the world's by its index, or one that AddLamp numbered.
func (s *State) Lamp(index int) (Lamp, bool) {
	if slot := s.slotOfLamp(index); slot >= 0 {
		return s.lamps[slot].Lamp, true
	}
	if index < 0 || index >= len(s.world.Lamps) {
		return Lamp{}, false
	}
	return s.world.Lamps[index], true
}

// SetLamp moves or changes a lamp, from the next frame on. No intensity puts it out.
func (s *State) SetLamp(index int, l Lamp) error {
	if _, ok := s.Lamp(index); !ok {
		return fmt.Errorf("there is no lamp %d; give an index into the world's %d, or one from AddLamp", index, len(s.world.Lamps))
	}
	slot := s.slotOfLamp(index)
	if slot < 0 {
		slot = s.freeLampSlot()
	}
	return s.putLamp(slot, index, l)
}

// AddLamp lights another lamp, and returns its index.
func (s *State) AddLamp(l Lamp) (index int, err error) {
	slot := s.freeLampSlot()
	index = len(s.world.Lamps) + slot
	return index, s.putLamp(slot, index, l)
}

// RemoveLamp takes away a lamp that was added, whose index may then be given out again. One of
// the world's goes back to what the scene says.
func (s *State) RemoveLamp(index int) {
	if slot := s.slotOfLamp(index); slot >= 0 {
		s.lamps[slot] = looseLamp{index: nobody}
	}
}

func (s *State) slotOfLamp(index int) int {
	return slices.IndexFunc(s.lamps, func(l looseLamp) bool { return index >= 0 && l.index == index })
}

func (s *State) freeLampSlot() int {
	if slot := slices.IndexFunc(s.lamps, func(l looseLamp) bool { return l.index == nobody }); slot >= 0 {
		return slot
	}
	return len(s.lamps)
}

func (s *State) putLamp(slot, index int, l Lamp) error {
	const brightest, furthest, widest = 1e12, 250e3, 1000 // cd, m and m
	within := func(v mgl64.Vec3, lo, hi float64) bool {
		return min(v[0], v[1], v[2]) >= lo && max(v[0], v[1], v[2]) <= hi
	}
	switch {
	case slot >= MaxLooseLamps:
		return fmt.Errorf("at most %d lamps can be added or changed; remove some, or put them in the scene", MaxLooseLamps)
	case !within(l.Position, -furthest, furthest) || !within(l.Intensity, 0, brightest) || !(l.Radius >= 0 && l.Radius <= widest):
		return errors.New("a lamp needs a position within 250 km of the origin, an intensity from 0 to 1e12 cd and a radius from 0 to 1000 m")
	case l.Aim != mgl64.Vec3{} && !(math.Abs(l.Aim.Len()-1) < 1e-3 && l.Angle > 0 && l.Angle <= 360):
		return errors.New("a spot needs a unit vector as its aim, and an angle above 0 and up to 360 degrees")
	}
	if slot == len(s.lamps) {
		s.lamps = append(s.lamps, looseLamp{})
	}
	s.lamps[slot] = looseLamp{l, index}
	return nil
}

// LampSlots returns the number of slots for lamps that move: a program's, and then the lanterns.
// It changes only when a program's lamps outgrow theirs, which then double.
func (s *State) LampSlots() int { return s.programSlots() + len(s.parties.bearers) }

func (s *State) programSlots() int {
	const least = 4
	if len(s.lamps) == 0 {
		return 0
	}
	return max(least, 1<<bits.Len(uint(len(s.lamps)-1)))
}

// LooseLamp returns the lamp in a slot, which has no intensity if the slot is free. If it stands in
// for one of the world's, replaces is that one's index, and otherwise it is -1. A lamp keeps its
// slot while the number of slots stays the same.
func (s *State) LooseLamp(slot int) (l Lamp, replaces int) {
	if slot < len(s.lamps) {
		if own := s.lamps[slot]; own.index < len(s.world.Lamps) {
			return own.Lamp, own.index
		}
		return s.lamps[slot].Lamp, nobody
	}
	if slot -= s.programSlots(); slot >= 0 && s.parties.bearers[slot] != nobody {
		bearer := s.parties.bearers[slot]
		m, _ := s.Member(bearer, s.seconds)
		it := &s.world.itineraries.list[s.parties.seats[bearer].party]
		l = Lamp{Position: m.Position.Add(m.Rotation.Rotate(m.Lantern)), Intensity: it.Lantern, Radius: LanternRadius}
	}
	return l, nobody
}
