package world

import (
	"errors"
	"math"
	"slices"

	"github.com/firn/firn/render/queue"
	"github.com/firn/firn/snowmesh/edit"
)

// A State is all that changes in a world as time passes: edits of the snow, parties, lamps that a
// program moves, and the queue. It needs no GPU, and the same calls give the same state. It
// belongs to one goroutine at a time.
type State struct {
	world   *World
	seconds float64
	camera  Camera
	begun   bool // it has been advanced

	queue   *queue.Queue
	edits   *edit.Store
	tracks  tracks
	parties parties
	lamps   []looseLamp

	applied  []stamp // of the scene's edits that came before the first frame
	nextEdit int     // of those that are queued

	warnings []string
	told     int // of the warnings
	steps    steps
}

// NewState returns a world's state before its first frame, or that of the save which [World.From] gave it.
func NewState(w *World) (*State, error) {
	if w.resumes != nil {
		return Resume(w, w.resumes)
	}
	s := blankState(w)
	s.startEdits()
	return s, nil
}

func blankState(w *World) *State {
	s := &State{world: w, camera: w.Camera, parties: newParties(w)}
	s.queue = queue.New(s.Time)
	s.queue.Register(PartyProvider, partyProvider{s})
	s.queue.Register(EditProvider, &editProvider{State: s})
	return s
}

// World returns the world that the state belongs to.
func (s *State) World() *World { return s.world }

// SetWorld moves the state to a world that [World.With] made from its own.
func (s *State) SetWorld(w *World) error {
	s.steps = steps{} // or it would keep the old field alive
	if !w.SameScene(s.world) {
		return errors.New("the state belongs to another scene; make one for this world with world.NewState")
	}
	s.world = w
	s.forgetPoses()
	return nil
}

// Time returns the time of the last tick, in seconds.
func (s *State) Time() float64 { return s.seconds }

// Camera returns the camera of the last call to Advance or Cut.
func (s *State) Camera() Camera { return s.camera }

// Queue returns the queue, whose turns the state takes. It has the providers [PartyProvider] and
// [EditProvider], and takes a program's own.
func (s *State) Queue() *queue.Queue { return s.queue }

// Advance is one tick, however long: it brings the state to a time, and takes one turn of the
// queue. At the state's own time it only notes the camera, which is how a frame is paused. An
// earlier time sets the clock back and undoes nothing. The first tick is a [State.Cut]. A renderer
// calls Advance for each frame.
func (s *State) Advance(seconds float64, camera Camera) {
	switch {
	case !s.begun:
		s.Cut(seconds, camera)
	case seconds == s.seconds:
		if s.leaps(camera) {
			s.layAllPartyTracks()
		}
		s.camera = camera
	default:
		if s.tick(seconds, camera, queue.Queued) {
			s.queue.Turn()
		}
	}
}

// Cut is Advance for a frame that does not follow from the last. The scene's edits that have come
// due and the parties near the camera arrive at once, by immediate operations. The line does not move.
func (s *State) Cut(seconds float64, camera Camera) { s.tick(seconds, camera, queue.Immediate) }

// tick reports false, and does nothing, for a time that is not finite.
func (s *State) tick(seconds float64, camera Camera, mode queue.Mode) bool {
	if math.IsNaN(seconds) || math.IsInf(seconds, 0) {
		return false
	}
	elapsed := seconds - s.seconds
	if mode == queue.Immediate || s.leaps(camera) {
		elapsed = sweepSeconds
	}
	s.seconds, s.camera, s.begun = seconds, camera, true
	s.forgetPoses()
	s.admitSceneEdits(mode)
	s.layBodyTracks()
	s.tickParties(elapsed, mode)
	return true
}

// leaps reports whether a camera may see tracks that far parties have yet to lay.
func (s *State) leaps(camera Camera) bool {
	const leap = 10 // m
	return camera.Position.Sub(s.camera.Position).Len() > leap
}

func (s *State) submit(r queue.Request, mode queue.Mode) (err error) {
	if mode == queue.Queued {
		_, err = s.queue.Admit(r)
	} else {
		_, err = s.queue.Do(r)
	}
	return err
}

// note keeps what went wrong with something that the state did by itself.
func (s *State) note(err error) {
	const most = 16
	if err != nil && len(s.warnings) < most && !slices.Contains(s.warnings, err.Error()) {
		s.warnings = append(s.warnings, err.Error())
	}
}

// Warnings returns those that have come up since the last call, and at most 16 in all. A renderer
// hands them to its Warn.
func (s *State) Warnings() []string {
	fresh := s.warnings[s.told:]
	s.told = len(s.warnings)
	return fresh
}
