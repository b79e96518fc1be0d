package world

import (
	"cmp"
	"errors"
	"hash/crc32"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/render/queue"
	"github.com/firn/firn/snowmesh/edit"
	"github.com/firn/firn/snowmesh/field"
)

// A sceneEdit is an [[edit]] table. Its key is unique in its scene.
type sceneEdit struct {
	key  string
	edit edit.Edit // whose Time is the table's at
	line int
}

// A schedule is a scene's edits: those that come before the first frame, in the scene's order,
// and those that are queued, by their times.
type schedule struct{ first, timed []sceneEdit }

// listEdits makes the site's schedule.
func (at *site) listEdits() error {
	for _, given := range at.scene.Edits {
		e := sceneEdit{given.Key, edit.Edit{Kind: given.Kind, Width: given.Width, Depth: given.Depth, Time: given.At.Value}, given.Line}
		for _, p := range given.Path {
			e.edit.Path = append(e.edit.Path, mgl64.Vec2{p.X, p.Z})
		}
		if err := e.edit.Check(); err != nil {
			return at.faultAt(e.line, "edit: %w", err)
		}
		if given.At.Set {
			at.schedule.timed = append(at.schedule.timed, e)
		} else {
			at.schedule.first = append(at.schedule.first, e)
		}
	}
	slices.SortStableFunc(at.schedule.timed, func(a, b sceneEdit) int { return cmp.Compare(a.edit.Time, b.edit.Time) })
	return nil
}

// edited returns a field with the edits that come before the first frame. So cameras, lamps and
// routes stand on a ploughed street, and not above it.
func (at *site) edited(f *field.Field) (*field.Field, error) {
	if len(at.schedule.first) == 0 {
		return f, nil
	}
	store := edit.NewStore()
	for _, e := range at.schedule.first {
		if err := store.Apply(e.edit, f.Fresh()); err != nil {
			return nil, at.faultAt(e.line, "edit: %w", err)
		}
	}
	return f.WithEdits(store), nil
}

// startEdits gives a new state the edits that its world's field has.
func (s *State) startEdits() {
	s.edits = s.world.Field.Edits().Clone()
	for _, e := range s.world.site.schedule.first {
		s.applied = append(s.applied, e.stamp())
	}
}

// A stamp names an edit that came before the first frame, and sums up what it did.
type stamp struct {
	Key string `json:"key"`
	Sum uint32 `json:"sum"`
}

func (e sceneEdit) stamp() stamp {
	return stamp{e.key, crc32.ChecksumIEEE(EditRequest(e.key, e.edit).Data)}
}

// applySceneEdits applies those of the edits before the first frame that the state lacks. They are
// matched by what they do, since a table with no key is named by its place in the file.
func (s *State) applySceneEdits() (err error) {
	unmatched, sumOf := map[uint32]int{}, map[string]uint32{}
	for _, had := range s.applied {
		unmatched[had.Sum]++
		sumOf[had.Key] = had.Sum
	}
	lacking := slices.DeleteFunc(slices.Clone(s.world.site.schedule.first), func(e sceneEdit) bool {
		sum := e.stamp().Sum
		unmatched[sum]--
		return unmatched[sum] >= 0
	})
	for _, e := range lacking {
		if sum, known := sumOf[e.key]; known && unmatched[sum] > 0 {
			s.note(s.world.site.faultAt(e.line, "edit: %q has changed since the save, whose snow keeps the old one; give it a new key to add it", e.key))
			continue
		}
		if refused := s.edits.Apply(e.edit, s.world.Field.Fresh()); refused != nil {
			err = cmp.Or(err, s.world.site.faultAt(e.line, "edit: %w", refused))
			continue
		}
		s.applied = append(s.applied, e.stamp())
	}
	return err
}

// admitSceneEdits asks for the edits that have come due. One that is due just now is always queued.
func (s *State) admitSceneEdits(mode queue.Mode) {
	const rounding = 1e-9 // of a frame's time, which is n/fps
	for timed := s.world.site.schedule.timed; s.nextEdit < len(timed) && timed[s.nextEdit].edit.Time <= s.seconds+rounding; s.nextEdit++ {
		e := timed[s.nextEdit]
		// Its own time must not be taken for none.
		e.edit.Time = max(e.edit.Time, math.SmallestNonzeroFloat64)
		how := mode
		if o, known := s.queue.Find(e.key); known {
			how = o.Receipt.Mode
		} else if e.edit.Time >= s.seconds-rounding {
			how = queue.Queued
		}
		switch err := s.submit(EditRequest(e.key, e.edit), how); {
		case errors.Is(err, queue.ErrUnavailable):
			return // it waits for its provider
		case err != nil:
			s.note(s.world.site.faultAt(e.line, "edit: %w", err))
		}
	}
}

// SameEdits reports whether two worlds' scenes have the same [[edit]]s.
func (w *World) SameEdits(other *World) bool {
	same := func(a, b sceneEdit) bool { return a.stamp() == b.stamp() }
	own, others := &w.site.schedule, &other.site.schedule
	return slices.EqualFunc(own.first, others.first, same) && slices.EqualFunc(own.timed, others.timed, same)
}
