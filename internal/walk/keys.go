package walk

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/window/input"
)

const (
	spatialBudgetStep = 0.125
	notchesPerBumper  = 2
)

// A keyGroup is a section of the help. Spaces part the keys of a row.
type keyGroup struct {
	title string
	rows  []keyRow
}

type keyRow struct{ keys, does string }

// keyHelp is what F1 shows, in two columns. A test holds docs/walking.md to it.
var keyHelp = [2][]keyGroup{{
	{"Move", []keyRow{
		{"W A S D", "Move"},
		{"Mouse Arrows", "Look"},
		{"E Q", "Rise and sink; E takes off"},
		{"Shift", "Four times as fast"},
		{"Wheel", "Change speed"},
		{"F", "Fly or walk"},
		{"R", "Back to the start"},
	}},
	{"Scene", []keyRow{
		{"Click", "Dig; the right button heaps"},
		{"Space", "Pause"},
		{"F5", "Reload the scene"},
		{"F6 F9", "Quick save and load"},
		{"F12", "Save a screenshot"},
		{"Enter", "Print this view's flags"},
	}},
	{"Gamepad", []keyRow{
		{"Sticks", "Move and look; press the left to run"},
		{"LT RT", "Sink and rise"},
		{"LB RB", "Slower and faster"},
		{"A B", "Fly or walk; hide overlays"},
		{"X Y", "Screenshot; back to the start"},
		{"← →", "Previous and next view"},
		{"Back Start", "These keys; pause"},
	}},
}, {
	{"Window", []keyRow{
		{"F1", "These keys"},
		{"F2", "Panel"},
		{"F3", "Queue and parties"},
		{"P", "Profiler"},
		{"M", "Map of resident tiles"},
		{"G", "Streaming map; a click teleports"},
		{"H", "Hide overlays"},
		{"F11", "Full screen"},
		{"V", "Vsync"},
		{"Esc", "Free the mouse, then quit"},
	}},
	{"Inspect", []keyRow{
		{"Tab", "Next view; with Shift, the previous"},
		{"0 1 2", "Final, disocclusion, spatial budget"},
		{"3 4 5", "Snow depth, slope, contours"},
		{"L", "Legacy or cached snow"},
		{"[ ]", "Halve and double the snow budget"},
		{"- =", "Lower and raise the spatial budget"},
		{"C", "Freeze culling"},
	}},
}}

var viewKeys = map[input.Key]scene.View{
	'0': scene.ViewFinal, '1': scene.ViewDisocclusion, '2': scene.ViewSpatialBudget,
	'3': scene.ViewSnowDepth, '4': scene.ViewSlope, '5': scene.ViewContours,
}

// press acts on the keys that do something once. Those that act while held are in steeringOf.
func (s *session) press(p input.Press) {
	switch p.Key {
	case input.Escape:
		s.escape()
	case 'F', input.PadA:
		s.onRoute = false
		s.pilot.fly(!s.pilot.flying, s.seconds)
	case 'R', input.PadY:
		s.respawn()
	case input.PadLeftBumper:
		s.pilot.changePace(-notchesPerBumper)
	case input.PadRightBumper:
		s.pilot.changePace(notchesPerBumper)
	case ' ', input.PadStart:
		s.paused = !s.paused
	case input.F5:
		s.wantsReload = true
	case input.F6:
		s.wantsSave = true
	case input.F9:
		s.wantsLoad = true
	case input.F12, input.PadX:
		s.wantsScreenshot = true
	case input.Enter:
		s.wantsFlags = true

	case input.F1, input.PadBack:
		s.toggle(&s.open.help)
	case input.F2, input.F3:
		s.turnTo(p.Key == input.F3)
	case 'P':
		s.toggle(&s.open.profiler)
	case 'M':
		s.toggle(&s.open.tiles)
	case 'G':
		s.toggleStreamMap()
	case 'H', input.PadB:
		s.hidden = !s.hidden
	case input.F11:
		s.fullScreen = !s.fullScreen
	case 'V':
		s.vsync = !s.vsync
		s.renderer.SetVSync(s.vsync)
	default:
		s.inspect(p)
	}
}

func (s *session) inspect(p input.Press) {
	if view, ok := viewKeys[p.Key]; ok {
		s.show(view)
	}
	switch p.Key {
	case input.Tab, input.PadLeft, input.PadRight:
		if p.Shift || p.Key == input.PadLeft {
			s.cycleViews(-1)
		} else {
			s.cycleViews(1)
		}
	case 'L':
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
	}
}

// escape frees the mouse and closes whatever asks for attention. With nothing to do, it quits.
func (s *session) escape() {
	s.quit = s.quit || !s.mouseCaptured && !s.open.help && !s.open.panel && !s.streamMap.open && s.fault == (fault{})
	s.streamMap.open = false
	s.mouseCaptured, s.open.help, s.open.panel, s.fault = false, false, false, fault{}
}

// toggle opens or closes an overlay. A key that seemed to do nothing would puzzle, so it also
// brings back the overlays that are hidden.
func (s *session) toggle(open *bool) { *open, s.hidden = !*open || s.hidden, false }

// turnTo opens the panel at one of its pages, or closes it if it shows that one.
func (s *session) turnTo(queue bool) {
	if !s.open.panel || s.hidden || s.page.open == queue {
		s.togglePanel()
	}
	s.page.open = queue
}

// togglePanel lends the mouse to the panel.
func (s *session) togglePanel() {
	if !s.open.panel {
		s.lentMouse = s.mouseCaptured
	}
	s.toggle(&s.open.panel)
	s.mouseCaptured = !s.open.panel && s.lentMouse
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
