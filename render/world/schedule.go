package world

import (
	"bytes"
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/firn/firn/render/queue"
	"github.com/firn/firn/snowmesh/edit"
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

// applySceneEdits applies those of the edits before the first frame that the state lacks.
func (s *State) applySceneEdits() (err error) {
	had := make(map[string]bool, len(s.applied))
	for _, key := range s.applied {
		had[key] = true
	}
	for _, e := range s.world.site.schedule.first {
		if had[e.key] {
			continue
		}
		if refused := s.edits.Apply(e.edit, s.world.fresh()); refused != nil {
			err = cmp.Or(err, s.world.site.faultAt(e.line, "edit: %w", refused))
			continue
		}
		s.applied = append(s.applied, e.key)
	}
	s.applied = slices.Clip(s.applied)
	return err
}

func (w *World) fresh() edit.Snow { return edit.Snow{Depth: w.Field.Depth, Fall: w.Field.Snow().Fall} }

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
	same := func(a, b sceneEdit) bool {
		return a.key == b.key && bytes.Equal(EditRequest(a.key, a.edit).Data, EditRequest(b.key, b.edit).Data)
	}
	own, others := &w.site.schedule, &other.site.schedule
	return slices.EqualFunc(own.first, others.first, same) && slices.EqualFunc(own.timed, others.timed, same)
}
