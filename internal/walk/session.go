package walk

import (
	"fmt"
	"slices"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/window/input"
	"github.com/firn/firn/render/world"
)

const (
	// A frame that stalls for longer, in seconds, moves the camera and the clock no farther.
	longestStep = 0.25
	// Long enough to read an error, in seconds.
	noticeSeconds = 8
)

// tuner is the part of a renderer that keys change.
type tuner interface {
	Settings() scene.Settings
	Configure(scene.Settings) error
	SetVSync(bool)
}

// session is the state of a walk. It turns input into cameras and settings, and needs no window.
type session struct {
	tuner tuner
	warn  func(string)
	route func(seconds float64) world.Camera
	pilot pilot

	start, seconds float64 // the scene's clock
	onRoute        bool
	asked          scene.View // the view asked for last, which may have been refused
	size           scene.Size // likewise

	mouseCaptured bool
	frozen        bool
	vsync         bool
	hideOverlay   bool
	showKeys      bool
	screenshot    bool // wanted of this frame
	quit          bool

	notice     string
	noticeLeft float64 // seconds
	changed    bool    // the overlay and the title are out of date
}

func newSession(t tuner, ground terrain, route func(float64) world.Camera, warn func(string)) *session {
	settings := t.Settings()
	s := &session{
		tuner: t, warn: warn, route: route, pilot: pilot{terrain: ground, pace: 1},
		start: settings.Start, asked: settings.Debug, size: settings.Size, vsync: true, changed: true,
		// A nudge of a captured mouse would end a route that the user came to watch.
		mouseCaptured: settings.Route == "",
	}
	if settings.Route == "" && settings.Speed > 0 {
		s.pilot.pace = settings.Speed / scene.WalkingSpeed
	}
	s.restart()
	return s
}

// restart goes back to the start of the route. With none chosen, that is the scene's camera.
func (s *session) restart() {
	s.seconds, s.onRoute = s.start, true
	s.pilot.adopt(s.route(s.seconds), s.seconds)
}

// update acts on the input of the last dt seconds.
func (s *session) update(in *input.State, dt float64) {
	if s.noticeLeft -= dt; s.noticeLeft <= 0 && s.notice != "" {
		s.notice, s.changed = "", true
	}
	dt = min(dt, longestStep)
	s.seconds += dt
	s.quit = s.quit || in.Closed
	s.mouseCaptured = s.mouseCaptured || in.Clicked
	if in.Wheel != 0 {
		s.pilot.changePace(in.Wheel)
	}
	for _, press := range in.Presses {
		s.press(press)
	}
	steering := steeringOf(in, dt)
	if s.onRoute = s.onRoute && steering.idle(); s.onRoute {
		s.pilot.adopt(s.route(s.seconds), s.seconds)
	} else {
		s.pilot.step(steering, s.seconds, dt)
	}
}

// resize follows the window. A size that is refused is not tried again, and the last picture size is stretched.
func (s *session) resize(size scene.Size) {
	if size != s.size {
		s.size = size
		s.configure(func(c *scene.Settings) { c.Size = size })
	}
}

// configure changes the renderer's settings. If they are refused it says why, and the walk goes on.
func (s *session) configure(change func(*scene.Settings)) {
	settings := s.tuner.Settings()
	change(&settings)
	s.changed = true
	err := settings.Check()
	if err == nil {
		err = s.tuner.Configure(settings)
	}
	if err != nil {
		s.complain(err.Error())
	}
}

// tell shows a message on the overlay for a while.
func (s *session) tell(message string) {
	s.notice, s.noticeLeft, s.changed = message, noticeSeconds, true
}

// complain is tell for a message that belongs in the terminal too.
func (s *session) complain(message string) {
	s.tell(message)
	s.warn(message)
}

func (s *session) show(v scene.View) {
	s.asked = v
	s.configure(func(c *scene.Settings) { c.Debug = v })
}

// cycleViews steps from the view that was asked for, so that one which is refused does not bar the way.
func (s *session) cycleViews(step int) {
	views := scene.Views()
	s.show(views[(slices.Index(views, s.asked)+step+len(views))%len(views)])
}

// cameraFlags returns the flags that give any command the present view.
func (s *session) cameraFlags() string {
	const ahead = 100 // m; far enough that rounding to mm does not turn the camera
	c := s.pilot.camera()
	from, to := c.Position, c.Position.Add(c.Forward.Mul(ahead))
	return fmt.Sprintf("--camera=%.3f,%.3f,%.3f --look-at=%.3f,%.3f,%.3f", from[0], from[1], from[2], to[0], to[1], to[2])
}
