package stream

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl64"
)

// ErrTimedOut is the cause of a teleport whose destination did not load in time.
var ErrTimedOut = errors.New("the ground there did not load in time")

// ErrCancelled is the cause of a teleport that was called off, or that a later one replaced.
var ErrCancelled = errors.New("the teleport was called off")

// A Teleport is a temporary source that loads a destination. Whoever moves the camera does so once
// it is Ready. The source goes when the camera's own has taken over, or if the camera never comes.
type Teleport struct {
	streamer *Streamer
	to       mgl64.Vec2
	sources  [2]*Handle
	began    time.Time
	timeout  time.Duration
	readyAt  time.Time
	err      error
}

// Teleport starts loading a destination, ahead of all but the camera's ring. It calls off any
// teleport that is still waiting. A destination that is in memory is ready at once.
func (s *Streamer) Teleport(to mgl64.Vec2, timeout time.Duration) *Teleport {
	for _, earlier := range slices.Clone(s.teleports) {
		if !earlier.Ready() {
			earlier.Cancel()
		}
	}
	// The ring on every level that is drawn, since nothing finer shows without them, and ground
	// enough around it for the first steps.
	drawn, walkable := []int{}, []int{}
	for i, l := range s.layers {
		if l.Walkable {
			walkable = append(walkable, l.Level)
		}
		if l.Walkable || i < len(s.camera.ranges) && s.camera.ranges[i] > 0 {
			drawn = append(drawn, l.Level)
		}
	}
	t := &Teleport{streamer: s, to: to, began: time.Now(), timeout: timeout}
	// Below the camera's own ring, which has priority 0.
	t.sources[0] = s.add(Source{Name: "teleport", Shape: s.ringShape(to), State: Activated, Priority: -1, Levels: drawn}, underfoot)
	t.sources[1] = s.add(Source{Name: "teleport's surroundings", Shape: Shape{Centre: to, Radius: standingReach * s.config.CellSize}, State: Loaded, Priority: -1, Levels: walkable}, underfoot)
	s.teleports = append(s.teleports, t)
	t.check(t.began)
	return t
}

// Destination returns where it leads.
func (t *Teleport) Destination() mgl64.Vec2 { return t.to }

// Ready reports whether the camera may go now.
func (t *Teleport) Ready() bool { return t.err == nil && !t.readyAt.IsZero() }

// Err says why the camera must stay, or is nil.
func (t *Teleport) Err() error { return t.err }

// Cancel calls the teleport off.
func (t *Teleport) Cancel() { t.end(ErrCancelled) }

func (t *Teleport) end(err error) {
	s := t.streamer
	if i := slices.Index(s.teleports, t); i >= 0 {
		s.teleports, t.err = slices.Delete(s.teleports, i, i+1), err
		t.sources[0].Release()
		t.sources[1].Release()
	}
}

func (s *Streamer) escortTeleports(now time.Time) {
	for i := len(s.teleports) - 1; i >= 0; i-- {
		s.teleports[i].check(now)
	}
}

func (t *Teleport) check(now time.Time) {
	s, m := t.streamer, &t.streamer.meter
	switch {
	case t.Ready() && s.camera.position.Sub(t.to).Len() <= s.config.CellSize && s.Walkable(s.camera.position):
		t.end(nil)
	case t.Ready():
		if now.Sub(t.readyAt) > t.timeout {
			t.Cancel()
		}
	case t.sources[0].Complete() && t.sources[1].Complete():
		t.readyAt = now
		m.Teleports++
		m.SlowestTeleport = max(m.SlowestTeleport, now.Sub(t.began))
		if tracer := s.config.Tracer; tracer != nil {
			tracer.Span("teleports", "teleport", t.began, now)
		}
	case now.Sub(t.began) >= t.timeout:
		done, total := t.sources[0].Progress()
		more, all := t.sources[1].Progress()
		m.TimeOuts++
		t.end(fmt.Errorf("the camera did not go to x = %.0f, z = %.0f: %w (%d of %d pages in %v); try again, or move the terrain to a faster disk",
			t.to[0], t.to[1], ErrTimedOut, done+more, total+all, t.timeout))
	}
}
