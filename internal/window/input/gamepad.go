package input

import "math"

// A gamepad's buttons, named as on an Xbox controller.
const (
	PadA Key = firstButton + iota
	PadB
	PadX
	PadY
	PadLeftBumper
	PadRightBumper
	PadBack
	PadStart
	PadLeftStick
	PadLeft
	PadRight

	keyCount
)

// deadZone is the share of its travel that a stick or a trigger may rest at.
const deadZone = 0.18

// Stick is a lean to the right and forwards, each from -1 to 1.
type Stick struct{ X, Y float64 }

// Sticks are a gamepad's analogue controls.
type Sticks struct {
	Left, Right               Stick
	LeftTrigger, RightTrigger float64 // 0 to 1
}

// Gamepad is a reading of a gamepad. The zero value is one at rest, or none.
type Gamepad struct {
	Sticks
	Down []Key // its buttons that are
}

// ReadGamepad turns a reading into presses, and into Sticks that are exactly 0 at rest.
func (s *State) ReadGamepad(g Gamepad) {
	var down [keyCount]bool
	for _, k := range g.Down {
		if down[k] = true; !s.down[k] {
			s.Press(k)
		}
	}
	copy(s.down[firstButton:], down[firstButton:])
	s.Sticks = Sticks{g.Left.live(), g.Right.live(), live(g.LeftTrigger), live(g.RightTrigger)}
}

// live stretches the travel beyond the dead zone over 0 to 1.
func live(travel float64) float64 { return min(max(travel-deadZone, 0)/(1-deadZone), 1) }

// live keeps the stick's direction, which a dead zone on each axis would not.
func (s Stick) live() Stick {
	travel := math.Hypot(s.X, s.Y)
	if travel <= deadZone {
		return Stick{}
	}
	return Stick{s.X / travel * live(travel), s.Y / travel * live(travel)}
}
