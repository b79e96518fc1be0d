package world

import (
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/render/queue"
	"github.com/firn/firn/snowmesh/edit"
)

// A Save is a state as it was at one moment: its edits, parties, queue, time and camera. It never
// changes, and is safe for concurrent use.
type Save struct {
	record record
	edits  *edit.Store
}

// record is all of a save but its edits. docs/saves.md gives the format.
type record struct {
	Scene   string         `json:"scene"`
	Terrain survey         `json:"terrain"`
	Time    float64        `json:"time"`
	Begun   bool           `json:"begun"`
	Camera  savedCamera    `json:"camera"`
	Applied []stamp        `json:"applied"`
	Parties []party        `json:"parties"`
	Next    int            `json:"next_party"`
	Queue   queue.Snapshot `json:"queue"`
}

type savedCamera struct {
	Position mgl64.Vec3 `json:"position"`
	Forward  mgl64.Vec3 `json:"forward"`
	Up       mgl64.Vec3 `json:"up"`
	FOV      float64    `json:"fov"`
}

// Save returns a copy of all that lasts of the state. A program's lamps and providers do not.
func (s *State) Save() *Save {
	s.layAllPartyTracks()
	return &Save{edits: s.edits.Clone(), record: record{
		Scene: filepath.Base(s.world.site.scene.Name), Terrain: s.world.site.survey(), Time: s.seconds, Begun: s.begun,
		Camera: savedCamera(s.camera), Applied: append([]stamp{}, s.applied...),
		Parties: cloneParties(s.parties.list), Next: s.parties.next, Queue: s.queue.Snapshot(),
	}}
}

func cloneParties(list []party) []party {
	list = append([]party{}, list...)
	for i := range list {
		list[i].Present = slices.Clone(list[i].Present)
	}
	return list
}

// Resume returns the state that a save holds, in a world. See [State.Load].
func Resume(w *World, v *Save) (*State, error) {
	s := blankState(w)
	if err := s.Load(v); err != nil {
		return nil, err
	}
	return s, nil
}

// fits refuses a save of another terrain.
func (v *Save) fits(w *World) error {
	if err := v.record.Terrain.match(w.site.survey()); err != nil {
		return fmt.Errorf("%w: %w; open it with the scene %q that it was made in", ErrOtherTerrain, err, v.record.Scene)
	}
	return nil
}

// Load replaces the state with a save's, and keeps its providers and lamps. A save of another
// terrain is refused with [ErrOtherTerrain], and the state stays as it was. The scene may differ
// in all else: its parties are matched by name, and the edits that the save lacks are added.
func (s *State) Load(v *Save) error {
	r := &v.record
	if err := v.fits(s.world); err != nil {
		return err
	}
	if err := s.queue.Restore(r.Queue); err != nil {
		return err
	}
	s.seconds, s.begun, s.camera = r.Time, r.Begun, Camera(r.Camera)
	s.edits, s.applied, s.nextEdit = v.edits.Clone(), slices.Clone(r.Applied), 0
	s.loadParties(r)
	s.note(s.applySceneEdits())
	return nil
}

func (s *State) loadParties(r *record) {
	s.parties = newParties(s.world)
	if r.Next < len(s.parties.list) {
		s.parties.next = r.Next
	}
	lost := 0
	for _, saved := range r.Parties {
		index, ok := s.FindParty(saved.Name)
		if !ok {
			lost++
			continue
		}
		p := &s.parties.list[index]
		*p = saved
		p.Present = nil
		for _, member := range saved.Present {
			if member.Member < len(s.world.itineraries.list[index].Members) && s.parties.seated < len(s.parties.seats) {
				s.seat(index, member)
			}
		}
	}
	if lost > 0 {
		s.note(fmt.Errorf("%d of the save's parties are not in the scene; their tracks stay, and they travel no further", lost))
	}
}

// A SaveInfo describes a save.
type SaveInfo struct {
	Scene   string     // the name of the one that it was made in, without its folder
	Terrain mgl64.Vec2 // m along x and z
	Time    float64
	Camera  Camera

	Strokes, Prints  int // see [edit.Store.Len]
	Parties, Present int // and their members that are bodies
	// Queue is shared with the save, and must not be changed.
	Queue queue.Snapshot
}

// Info describes the save.
func (v *Save) Info() SaveInfo {
	r := &v.record
	info := SaveInfo{Scene: r.Scene, Terrain: r.Terrain.Size, Time: r.Time, Camera: Camera(r.Camera), Parties: len(r.Parties), Queue: r.Queue}
	info.Strokes, info.Prints = v.edits.Len()
	for _, p := range r.Parties {
		info.Present += len(p.Present)
	}
	return info
}

// check finds what no state could have saved.
func (r *record) check() error {
	const latest = 1e12 // s
	c, unit := r.Camera, func(x, want float64) bool { return math.Abs(x-want) < 1e-3 }
	switch {
	case !(math.Abs(r.Time) <= latest):
		return fmt.Errorf("its time is %g s", r.Time)
	case !(c.Position.Len() < farthestSpot && unit(c.Forward.Len(), 1) && unit(c.Up.Len(), 1) && unit(c.Forward.Dot(c.Up), 0) && c.FOV > 0 && c.FOV < 180):
		return errors.New("its camera has no place, axes or field of view that can be drawn")
	case len(r.Terrain.Heights) != surveySide*surveySide:
		return fmt.Errorf("its terrain has %d heights", len(r.Terrain.Heights))
	case r.Next < 0:
		return fmt.Errorf("its next party is %d", r.Next)
	}
	names := map[string]bool{}
	for i := range r.Parties {
		p := &r.Parties[i]
		if names[p.Name] || !p.valid() {
			return fmt.Errorf("its party %.40q is there twice, or has members that cannot be", p.Name)
		}
		names[p.Name] = true
	}
	return queue.New(nil).Restore(r.Queue)
}

func (p *party) valid() bool {
	for i, m := range p.Present {
		hurries := m.Astray && !m.Waits
		if m.Member < 0 || m.Member >= queue.MaxMembers || p.presenceOf(m.Member) != &p.Present[i] ||
			!(m.Spot.Len() <= farthestSpot) || !(math.Abs(m.Stride) <= 1e15) || hurries && !(m.Takes > 0) {
			return false
		}
	}
	return p.Tracked >= 0
}
