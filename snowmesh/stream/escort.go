package stream

import (
	"errors"
	"time"

	"github.com/go-gl/mathgl/mgl64"
)

// An Escort keeps a camera off missing ground. The zero Timeout is 10 s.
type Escort struct {
	Streamer *Streamer
	Timeout  time.Duration
	teleport *Teleport
}

// Jump reports whether the camera may be put at a point now. If not, ask again on the next frame:
// the place is being loaded. After an error it is not, and asking again starts afresh.
func (e *Escort) Jump(to mgl64.Vec2) (bool, error) {
	const timeout = 10 * time.Second
	s := e.Streamer
	// A destination may drift while it loads, as a party that walks on does.
	if t := e.teleport; t == nil || t.to.Sub(to).Len() > s.config.CellSize || t.Ready() && !s.Walkable(to) || errors.Is(t.err, ErrCancelled) {
		if e.Cancel(); e.Timeout == 0 {
			e.Timeout = timeout
		}
		e.teleport = s.Teleport(to, e.Timeout)
	}
	t := e.teleport
	if t.Ready() || t.err != nil {
		e.teleport = nil
	}
	return t.Ready(), t.err
}

// Pass is Jump for a route: a move of more than a cell is a jump, and any other may be made at once.
func (e *Escort) Pass(from, to mgl64.Vec2) (bool, error) {
	if to.Sub(from).Len() <= e.Streamer.config.CellSize {
		return true, nil
	}
	return e.Jump(to)
}

// Step reports whether a walker may step to a point. Where frames block when slow, it always may.
func (e *Escort) Step(to mgl64.Vec2) bool {
	return e.Streamer.config.BlockWhenSlow || e.Streamer.Walkable(to)
}

// Waiting reports whether a jump is being loaded.
func (e *Escort) Waiting() bool { return e.teleport != nil }

// Cancel calls off the jump that is being loaded, if any is.
func (e *Escort) Cancel() {
	if e.teleport != nil {
		e.teleport.Cancel()
		e.teleport = nil
	}
}
