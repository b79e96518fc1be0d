package walk

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/window/input"
	"github.com/firn/firn/render/world"
	"github.com/firn/firn/snowmesh/edit"
)

func (r *rig) prints() int {
	_, n := r.session.state.Edits().Len()
	return n
}

func (r *rig) repeat(frames int, keys ...input.Key) {
	for range frames {
		r.tap(keys...)
	}
}

func TestTheWalkerLeavesPrintsAndAFlierNone(t *testing.T) {
	r := newRig(t, plain)
	r.repeat(50, 'W')
	marks := r.session.state.Edits().Marks(0, mgl64.Vec2{-0.2, -7}, mgl64.Vec2{0.2, 0}, nil)
	if len(marks) != 11 || r.prints() != 11 || !r.touched {
		t.Fatalf("7 m left %d prints, %d of them on the way; touched: %v", r.prints(), len(marks), r.touched)
	}
	if depth := r.session.state.Field().Depth(marks[3].From[0], marks[3].From[1], r.seconds); depth > 0.44 {
		t.Errorf("a print leaves %g m of snow", depth)
	}
	r.repeat(20, 'S')
	if eye := r.pilot.position[1]; math.Abs(eye-0.5-world.EyeHeight) > 1e-9 {
		t.Errorf("the walker stumbles over its own prints: its eyes are at %g", eye)
	}
	before := r.prints()
	r.tap('F')
	r.repeat(20, 'D')
	if r.tap('R'); r.prints() != before {
		t.Errorf("a flight and a jump left %d prints", r.prints()-before)
	}

	watching := newRig(t, plain, func(s *scene.Settings) { s.Route = "walk" })
	if watching.repeat(50); watching.prints() != 11 || watching.touched {
		t.Errorf("the walk route left %d prints; touched: %v", watching.prints(), watching.touched)
	}
}

func TestTheMouseDigsAndHeaps(t *testing.T) {
	r := newRig(t, plain)
	r.onRoute, r.pilot.pitch = false, -1.2
	spot := -world.EyeHeight / math.Tan(1.2)
	depth := func() float64 { return r.session.state.Field().Depth(0, spot, r.seconds) }
	expect := func(what string, want float64) {
		t.Helper()
		if !(math.Abs(depth()-want) <= 0.002) {
			t.Fatalf("after %s the snow is %g m deep, want %g", what, depth(), want)
		}
	}
	hold := func(frames int) {
		r.in.Click(true)
		r.repeat(frames)
		r.in.Click(false)
		r.tap()
	}

	r.tap(input.Escape)
	hold(3)
	expect("the click that takes the mouse", 0.5)
	r.in.Click(true)
	r.in.Click(false)
	r.tap()
	expect("a click within a frame", 0.45)
	hold(4)
	expect("digging", 0.25)
	hold(30)
	expect("digging to the ground", 0)
	if strokes, _ := r.session.state.Edits().Len(); strokes != 1 || !r.touched {
		t.Errorf("the hole is %d marks; touched: %v", strokes, r.touched)
	}

	// With the clock set back, the heap still comes after the hole.
	r.seconds, r.pilot.pitch = 0, -math.Atan((world.EyeHeight+0.5)/-spot)
	r.repeat(3, input.RightButton)
	expect("heaping", 0.15)

	r.tap(input.F2)
	r.point(r.screen.Size.Div(2))
	r.repeat(3, input.RightButton)
	hold(3)
	expect("a look round with the panel open", 0.15)
}

func TestTheSpadeMissesTheSky(t *testing.T) {
	r := newRig(t, plain)
	r.onRoute, r.pilot.pitch = false, 0.1
	if r.repeat(3, input.RightButton); r.touched || r.session.state.Edits().Revision() > 0 {
		t.Error("snow was heaped")
	}
}

func TestTheWalkerGoesDownIntoANewTrench(t *testing.T) {
	r := newRig(t, plain)
	must(t, r.session.state.Edits().Apply(edit.Edit{Kind: edit.Carve, Path: []mgl64.Vec2{{0, -2}, {0, -9}}, Width: 2, Depth: 0.375}, edit.Snow{}))
	if r.repeat(40, 'W'); !(math.Abs(r.pilot.walker.Feet[1]-0.125) <= 1e-9) {
		t.Errorf("the feet are at %g", r.pilot.walker.Feet[1])
	}
}
