package walk

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/window/input"
)

const spatialBudgetStep = 0.125

// keyHelp is what F1 shows. A test holds docs/walking.md to it.
var keyHelp = []struct{ keys, does string }{
	{"W A S D", "move"},
	{"mouse, arrows", "look"},
	{"E Q", "rise and sink; E takes off"},
	{"Shift", "move four times as fast"},
	{"wheel", "change speed"},
	{"F", "fly or walk"},
	{"R", "restart the route, or return to the first view"},
	{"Tab", "next debug view; with Shift, the previous"},
	{"0 1 2", "final picture, disocclusion (19), spatial budget (20)"},
	{"P", "switch the snow path"},
	{"[ ]", "halve and double the snow budget"},
	{"- =", "lower and raise the spatial budget"},
	{"C", "freeze culling"},
	{"V", "switch vsync"},
	{"F1", "show or hide these keys"},
	{"F2", "hide or show the overlay"},
	{"F12", "save a screenshot"},
	{"Esc", "free the mouse, then quit; a click takes the mouse back"},
}

// press acts on the keys that do something once. Those that act while held are in steeringOf.
func (s *session) press(p input.Press) {
	switch p.Key {
	case input.Escape:
		s.quit, s.mouseCaptured = s.quit || !s.mouseCaptured, false
	case 'F':
		s.pilot.flying, s.onRoute = !s.pilot.flying, false
	case 'R':
		s.restart()
	case input.Tab:
		if p.Shift {
			s.cycleViews(-1)
		} else {
			s.cycleViews(1)
		}
	case '0':
		s.show(scene.ViewFinal)
	case '1':
		s.show(scene.ViewDisocclusion)
	case '2':
		s.show(scene.ViewSpatialBudget)
	case 'P':
		s.configure(switchSnowPath)
	case '[':
		s.configure(func(c *scene.Settings) { c.SnowBudget /= 2 })
	case ']':
		s.configure(func(c *scene.Settings) { c.SnowBudget *= 2 })
	case '-':
		s.changeSpatialBudget(-spatialBudgetStep)
	case '=':
		s.changeSpatialBudget(spatialBudgetStep)
	case 'C':
		s.frozen = !s.frozen
	case 'V':
		s.vsync = !s.vsync
		s.tuner.SetVSync(s.vsync)
	case input.F1:
		s.showKeys, s.hideOverlay = !s.showKeys || s.hideOverlay, false
	case input.F2:
		s.hideOverlay = !s.hideOverlay
	case input.F12:
		s.screenshot = true
	default:
		return
	}
	s.changed = true
}

func switchSnowPath(c *scene.Settings) {
	if c.SnowPath == scene.SnowCached {
		c.SnowPath = scene.SnowLegacy
	} else {
		c.SnowPath = scene.SnowCached
	}
}

func (s *session) changeSpatialBudget(by float64) {
	s.configure(func(c *scene.Settings) { c.SpatialBudget = mgl64.Clamp(c.SpatialBudget+by, 0, 1) })
}
