package walk

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/internal/window/input"
)

// Turns are in fields of view, so that a long lens is as easy to aim.
const (
	turnPerPixel   = 0.002
	turnPerSecond  = 1.5 // of an arrow key
	stickPerSecond = 2.5 // at full lean
)

// steering is what the user asks of the camera during one frame.
type steering struct {
	forward, right, up float64 // -1 to 1
	yaw, pitch         float64 // right and up, in fields of view
	hurry              bool
}

func steeringOf(in *input.State, dt float64) steering {
	axis := func(plus, minus input.Key, lean float64) float64 {
		if in.Held(plus) {
			lean++
		}
		if in.Held(minus) {
			lean--
		}
		return mgl64.Clamp(lean, -1, 1)
	}
	pad := &in.Sticks
	// The turn grows with the square of the lean, which leaves the middle for fine aim.
	stick := math.Hypot(pad.Right.X, pad.Right.Y) * stickPerSecond
	return steering{
		forward: axis('W', 'S', pad.Left.Y), right: axis('D', 'A', pad.Left.X), up: axis('E', 'Q', pad.RightTrigger-pad.LeftTrigger),
		yaw:   in.MouseX*turnPerPixel + (axis(input.Right, input.Left, 0)*turnPerSecond+pad.Right.X*stick)*dt,
		pitch: -in.MouseY*turnPerPixel + (axis(input.Up, input.Down, 0)*turnPerSecond+pad.Right.Y*stick)*dt,
		hurry: in.Held(input.Shift) || in.Held(input.PadLeftStick),
	}
}

func (s steering) idle() bool { return s == steering{hurry: s.hurry} }
