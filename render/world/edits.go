package world

// edits is the snow's part of a State.
type edits struct{}

// startEdits makes the store, and applies the scene's edits that come before the first frame.
func (s *State) startEdits() error { return nil }

// tickEdits lays the tracks that bodies leave between two times. The first tick starts from 0,
// and a tick may run backwards.
func (s *State) tickEdits(_, _ float64) {}
