package world

import (
	"errors"
	"math"

	"github.com/firn/firn/render/queue"
)

// A State is all that changes in a world as time passes: edits of the snow, parties, lamps that a
// program moves, and the queue. It needs no GPU, and the same calls give the same state. It
// belongs to one goroutine at a time.
type State struct {
	world   *World
	seconds float64
	camera  Camera
	begun   bool // it has been advanced

	queue *queue.Queue
	edits edits
}

// NewState returns a world's state before its first frame.
func NewState(w *World) (*State, error) {
	s := &State{world: w, camera: w.Camera}
	s.queue = queue.New(s.Time)
	if err := s.startEdits(); err != nil {
		return nil, err
	}
	return s, nil
}

// World returns the world that the state belongs to.
func (s *State) World() *World { return s.world }

// SetWorld moves the state to a world that [World.With] made from its own.
func (s *State) SetWorld(w *World) error {
	if !w.SameScene(s.world) {
		return errors.New("the state belongs to another scene; make one for this world with world.NewState")
	}
	s.world = w
	return nil
}

// Time returns the time of the last tick, in seconds.
func (s *State) Time() float64 { return s.seconds }

// Camera returns the camera of the last call to Advance.
func (s *State) Camera() Camera { return s.camera }

// Queue returns the queue, whose turns the state takes.
func (s *State) Queue() *queue.Queue { return s.queue }

// Advance is one tick, however long: it brings the state to a time, and takes one turn of the
// queue. At the state's own time it only notes the camera, which is how a frame is paused. An
// earlier time sets the clock back and undoes nothing. A renderer calls it for each frame.
func (s *State) Advance(seconds float64, camera Camera) {
	if math.IsNaN(seconds) || math.IsInf(seconds, 0) {
		return
	}
	if s.camera = camera; s.begun && seconds == s.seconds {
		return
	}
	before := s.seconds
	s.seconds, s.begun = seconds, true
	s.tickEdits(before, seconds)
	s.queue.Turn()
}
