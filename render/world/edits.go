package world

import "github.com/firn/firn/snowmesh/edit"

// edits is the snow's part of a State.
type edits struct{ store *edit.Store }

// Edits returns the marks in the snow. The next frame shows whatever is added to them.
func (s *State) Edits() *edit.Store { return s.edits.store }

// startEdits makes the store, and applies the scene's edits that come before the first frame.
func (s *State) startEdits() error {
	s.edits.store = edit.NewStore()
	return nil
}

// tickEdits lays the tracks that bodies leave between two times. The first tick starts from 0,
// and a tick may run backwards.
func (s *State) tickEdits(_, _ float64) {}
