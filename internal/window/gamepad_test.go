//go:build !nowindow

package window

import (
	"reflect"
	"testing"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/firn/firn/internal/window/input"
)

func TestGamepadConventions(t *testing.T) {
	var state glfw.GamepadState
	state.Axes[glfw.AxisLeftY], state.Axes[glfw.AxisRightX] = -1, 0.5
	state.Axes[glfw.AxisLeftTrigger], state.Axes[glfw.AxisRightTrigger] = -1, 1
	state.Buttons[glfw.ButtonY], state.Buttons[glfw.ButtonGuide] = glfw.Press, glfw.Press
	want := input.Gamepad{Sticks: input.Sticks{Left: input.Stick{Y: 1}, Right: input.Stick{X: 0.5}, RightTrigger: 1}, Down: []input.Key{input.PadY}}
	if got := gamepadOf(&state); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
