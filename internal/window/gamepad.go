//go:build !nowindow

package window

import (
	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/firn/firn/internal/window/input"
)

var padButtons = [glfw.ButtonLast + 1]input.Key{
	glfw.ButtonA: input.PadA, glfw.ButtonB: input.PadB, glfw.ButtonX: input.PadX, glfw.ButtonY: input.PadY,
	glfw.ButtonLeftBumper: input.PadLeftBumper, glfw.ButtonRightBumper: input.PadRightBumper,
	glfw.ButtonBack: input.PadBack, glfw.ButtonStart: input.PadStart, glfw.ButtonLeftThumb: input.PadLeftStick,
	glfw.ButtonDpadLeft: input.PadLeft, glfw.ButtonDpadRight: input.PadRight,
}

// gamepad reads the first gamepad that is plugged in. Unlike keys, it would be heard behind
// another window too.
func (w *Window) gamepad() input.Gamepad {
	for stick := glfw.Joystick1; stick <= glfw.JoystickLast && w.focused; stick++ {
		if !stick.IsGamepad() {
			continue
		}
		if state := stick.GetGamepadState(); state != nil {
			return gamepadOf(state)
		}
	}
	return input.Gamepad{}
}

// gamepadOf undoes GLFW's conventions: forwards is -1, and so is a trigger at rest.
func gamepadOf(state *glfw.GamepadState) (g input.Gamepad) {
	axis := func(a glfw.GamepadAxis) float64 { return float64(state.Axes[a]) }
	g.Left = input.Stick{X: axis(glfw.AxisLeftX), Y: -axis(glfw.AxisLeftY)}
	g.Right = input.Stick{X: axis(glfw.AxisRightX), Y: -axis(glfw.AxisRightY)}
	g.LeftTrigger, g.RightTrigger = (axis(glfw.AxisLeftTrigger)+1)/2, (axis(glfw.AxisRightTrigger)+1)/2
	for button, key := range padButtons {
		if key != 0 && state.Buttons[button] == glfw.Press {
			g.Down = append(g.Down, key)
		}
	}
	return g
}
