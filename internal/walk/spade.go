package walk

import (
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/internal/window/input"
	"github.com/firn/firn/render/canvas"
	"github.com/firn/firn/render/world"
	"github.com/firn/firn/snowmesh/edit"
	"github.com/firn/firn/snowmesh/field"
)

const (
	spadeReach   = 60.0 // m
	spadeDepth   = 0.05 // m of one cut
	spadeSeconds = 0.1  // between cuts
	spadeWidth   = 0.8  // m, nearby. It doubles with the distance from spadeNear on
	spadeNear    = 8.0  // m
)

// spade digs and heaps where the camera looks.
type spade struct {
	down, tapped bool    // the left button, since the mouse was captured; and it went down in this frame
	wait         float64 // s until the next cut
	last         mgl64.Vec2
	shown        float64 // s that its sight stays on the screen
	refused      bool    // the user has been told why
}

// click takes the left button of a captured mouse.
func (p *spade) click(down bool) { p.down, p.tapped = down, p.tapped || down }

// markTime dates what the user does after all that is in the snow, even if the clock has been set back.
func (s *session) markTime() float64 { return max(s.seconds, s.state.Edits().Next()) }

// dig works the spade for dt seconds. The mouse is only looking while the panel is open.
func (s *session) dig(in *input.State, dt float64) {
	p := &s.spade
	ready := s.mouseCaptured && !s.open.panel
	digs, heaps := p.down || p.tapped, in.Held(input.RightButton)
	p.down, p.tapped, p.wait, p.shown = p.down && ready, false, p.wait-dt, p.shown-dt
	if !ready || digs == heaps {
		p.wait, p.refused = 0, false
		return
	}
	if p.shown = 2; p.wait > 0 {
		return
	}
	p.wait = spadeSeconds
	f := s.state.Field()
	at, distance, ok := aim(f, s.pilot.camera(), s.seconds)
	if !ok {
		return
	}
	e := edit.Edit{Kind: edit.Fill, Depth: spadeDepth, Time: s.markTime()}
	e.Width = spadeWidth * math.Exp2(max(0, math.Ceil(math.Log2(distance/spadeNear))))
	// Cuts at the very same place make one mark, and a hand is never quite still.
	if at.Sub(p.last).Len() > e.Width/4 {
		p.last = at
	}
	if e.Path = []mgl64.Vec2{p.last}; digs {
		if e.Kind = edit.Carve; f.Depth(at[0], at[1], s.seconds) == 0 {
			return
		}
	}
	switch err := s.state.Edits().Apply(e, f.Fresh()); {
	case err == nil:
		s.touched, s.viewSave.needed = true, true
	case !p.refused:
		p.refused = true
		s.complain(err.Error())
	}
}

// aim finds where the middle of the view meets the snow.
func aim(f *field.Field, c world.Camera, seconds float64) (at mgl64.Vec2, distance float64, ok bool) {
	above := func(d float64) float64 {
		p := c.Position.Add(c.Forward.Mul(d))
		return p[1] - f.Footing(p[0], p[2], seconds)
	}
	near, far := 0.0, 0.0
	for above(far) > 0 {
		if near, far = far, 1.03*far+0.1; far > spadeReach {
			return at, 0, false
		}
	}
	for range 8 {
		if middle := (near + far) / 2; above(middle) > 0 {
			near = middle
		} else {
			far = middle
		}
	}
	p := c.Position.Add(c.Forward.Mul(far))
	lo, hi := f.Bounds()
	return mgl64.Vec2{p[0], p[2]}, far, p[0] >= lo[0] && p[0] <= hi[0] && p[2] >= lo[2] && p[2] <= hi[2]
}

// drawSight marks the middle of the view while the spade is in use.
func (s *session) drawSight() {
	if u := &s.ui; s.spade.shown > 0 && s.mouseCaptured && !s.hidden {
		middle := canvas.Point{X: u.Size.X / 2, Y: u.Size.Y / 2}
		u.Disc(middle, 3.5, color.NRGBA{A: 150})
		u.Disc(middle, 2, color.NRGBA{R: 255, G: 255, B: 255, A: 255})
	}
}
