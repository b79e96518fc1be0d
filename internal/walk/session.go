package walk

import (
	"errors"
	"image"
	"slices"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/walk/ui"
	"github.com/firn/firn/internal/window/input"
	"github.com/firn/firn/render"
	"github.com/firn/firn/render/world"
	"github.com/firn/firn/snowmesh/stream"
)

const (
	// longestStep keeps a stall from throwing the camera far.
	longestStep   = 0.25 // s
	noticeSeconds = 5
)

// renderer is what a session changes and asks of a [render.Renderer].
type renderer interface {
	Settings() scene.Settings
	Configure(scene.Settings) error
	UpdateWorld(*world.World) error
	SetVSync(bool)
	Streamer() *stream.Streamer
	Tiles([]render.Tile) []render.Tile
	Memory([]render.MemoryUse) []render.MemoryUse
}

// session is the state of a walk. It turns input into cameras, settings and an overlay, and needs
// no window.
type session struct {
	Options
	renderer renderer
	site     site
	state    *world.State
	pilot    pilot
	boots    boots
	viewSave viewSave
	spade    spade
	work     chan func() // gives the last step of the slow change that is under way; nil if none is

	seconds float64 // the scene's clock
	onRoute bool
	asked   scene.View // the view asked for last, which may have been refused
	size    scene.Size // likewise

	paused, frozen, vsync, fullScreen bool
	mouseCaptured                     bool
	lentMouse                         bool // it was captured when the panel opened

	dropped                                  []string // files that wait to be opened
	wantsReload, wantsScreenshot, wantsFlags bool
	quit                                     bool

	keeping
	travel    travel
	streamMap streamMap

	page   queuePage
	ui     ui.UI
	screen ui.Screen
	open   struct{ help, panel, profiler, tiles bool }
	hidden bool
	meter  meter
	notice notice
	fault  fault
	tiles  []render.Tile
	memory []render.MemoryUse
	clock  localClock
}

// A notice is a message that goes by itself.
type notice struct {
	text    string
	warning bool
	left    float64 // seconds
}

// A fault tells of a reload or a drop that failed. It stays until the user closes it.
type fault struct{ what, why, keys string }

// start readies a session that has only its options.
func (s *session) start(r renderer, at site) (err error) {
	if s.state, err = world.NewState(at.world); err != nil {
		return err
	}
	c := s.Settings
	s.renderer, s.vsync, s.pilot.pace, s.asked, s.size = r, true, 1, c.Debug, c.Size
	// A nudge of a captured mouse would end a route that the user came to watch.
	s.mouseCaptured = c.Route == ""
	if c.Route == "" && c.Speed > 0 {
		s.pilot.pace = c.Speed / scene.WalkingSpeed
	}
	s.resize(c.Size, 1)
	s.pilot.shorten, s.travel.escort.Streamer = s.shorten, r.Streamer()
	s.enter(at)
	s.restart()
	s.state.Advance(s.seconds, s.pilot.camera())
	// A reload must not take someone who came back to a save to the scene's camera.
	s.lastSave, s.onRoute = s.Load, s.Load == "" || c.Route != ""
	return nil
}

// restart goes back to the start of the route. With none chosen, that is the scene's camera.
func (s *session) restart() {
	s.seconds, s.onRoute, s.travel.routeLag = s.Settings.Start, true, 0
	s.pilot.adopt(s.site.route.At(s.seconds), s.seconds)
}

// update acts on the input of the last dt seconds, and draws the overlay.
func (s *session) update(in *input.State, dt float64) {
	s.meter.advance(dt)
	s.page.follow(s.state.Queue())
	s.notice.left -= min(dt, 1) // so that the slowest device shows it too
	s.quit = s.quit || in.Closed
	s.pilot.changePace(in.Wheel)
	s.replay(in)
	if len(in.Dropped) > 0 {
		s.dropped = in.Dropped
	}
	if s.mouseCaptured {
		s.ui.Release()
		s.ui.Draw(s.screen, ui.Nowhere, s.drawCards)
	} else {
		s.ui.Draw(s.screen, in.Pointer, s.drawCards)
	}
	s.followSettings()
	s.move(in, min(dt, longestStep))
}

// replay acts on keys and clicks in the order in which they came, however long the frame was.
func (s *session) replay(in *input.State) {
	clicks := in.Clicks
	for i := 0; i <= len(in.Presses); i++ {
		for ; len(clicks) > 0 && clicks[0].After == i; clicks = clicks[1:] {
			s.click(clicks[0].Pointer)
		}
		if i < len(in.Presses) {
			s.press(in.Presses[i])
		}
	}
}

// click works a control, or else takes the mouse for looking. While the panel is open, that lasts
// only as long as the button is down. A mouse that has been taken digs.
func (s *session) click(p input.Pointer) {
	if s.mouseCaptured {
		s.mouseCaptured = p.Down || !s.open.panel
		s.spade.click(p.Down)
		return
	}
	s.mouseCaptured = !s.ui.Click(s.screen, p, s.drawCards) && p.Down
}

func (s *session) move(in *input.State, dt float64) {
	s.standOnEdits()
	s.noteBlocks(dt)
	s.travelOn()
	before, from := s.seconds, s.pilot.position
	if !s.paused {
		s.seconds += dt
	}
	steering := steeringOf(in, dt)
	if s.onRoute = s.onRoute && steering.idle(); s.onRoute {
		s.followRoute(s.seconds - before)
	} else {
		s.pilot.step(steering, s.seconds, dt)
	}
	s.tread(from, dt)
	s.dig(in, dt)
}

// resize follows the window. A size that is refused is not tried again, and the last picture size is stretched.
func (s *session) resize(size scene.Size, contentScale float64) {
	if size != s.size {
		s.size = size
		s.configure(func(c *scene.Settings) { c.Size = size })
	}
	size = s.renderer.Settings().Size
	s.screen = ui.Screen{Size: image.Pt(size.Width, size.Height), Scale: contentScale}
}

// configure changes the renderer's settings. If they are refused it says why, and the walk goes on.
func (s *session) configure(change func(*scene.Settings)) {
	settings := s.renderer.Settings()
	change(&settings)
	if err := onAnyDevice(s.renderer.Configure, settings); err != nil {
		s.complain(err.Error())
	}
}

// onAnyDevice makes a change to the renderer, and again on a new device if it finds the old one lost.
func onAnyDevice[T any](change func(T) error, to T) error {
	if err := change(to); !errors.Is(err, render.ErrDeviceLost) {
		return err
	}
	return change(to)
}

// tell shows a message for a while.
func (s *session) tell(message string) { s.notice = notice{message, false, noticeSeconds} }

// complain is tell for a message that belongs in the terminal too.
func (s *session) complain(message string) {
	s.notice = notice{message, true, 2 * noticeSeconds}
	s.Warn(message)
}

func (s *session) fail(what, keys string, err error) {
	s.fault, s.notice = fault{what, err.Error(), keys}, notice{}
	s.Warn(err.Error())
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
