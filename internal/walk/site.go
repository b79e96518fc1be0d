package walk

import (
	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/collide"
	"github.com/firn/firn/render/world"
)

// A site is a world, and all that a walk works out from it.
type site struct {
	world    *world.World
	settings scene.Settings // that it was made with
	route    *world.Route
	scout    *world.Route // tells where the route goes, without waiting for pages
	solids   *collide.Solids
}

// newSite is slow. Solids may be those of another world of the same scene, or nil.
func newSite(w *world.World, s scene.Settings, solids *collide.Solids) (at site, err error) {
	// A field works out its drifts on first use, which should not fall to the render thread.
	w.Field.Depth(w.Camera.Position[0], w.Camera.Position[2], 0)
	if at = (site{world: w, settings: s}); solids == nil {
		at.solids = collide.New(w)
	} else {
		at.solids = solids.In(w)
	}
	if at.route, err = w.Route(s); err == nil {
		at.scout, err = w.Scout(s)
	}
	return at, err
}

// withSnowOf returns s with the overrides of the snow that another has.
func withSnowOf(s, other scene.Settings) scene.Settings {
	s.SnowDepth, s.WindFrom, s.WindSpeed = other.SnowDepth, other.WindFrom, other.WindSpeed
	return s
}

// enter moves the pilot to a site, which the renderer already shows.
func (s *session) enter(at site) {
	s.site, s.pilot.solids = at, at.solids
	_ = s.state.SetWorld(at.world) // a reload has given the session a state of this scene
	s.standOnEdits()
	at.solids.Meet(s.state)
}

// followSettings brings the world in line with the settings. The time of day follows at once.
// Snow and reloads are worked out on another goroutine, one at a time, so a slider that is dragged
// meanwhile skips to where it has got to.
func (s *session) followSettings() {
	select {
	case finish := <-s.work:
		s.work = nil
		finish()
	default:
	}
	wanted := s.renderer.Settings()
	if wanted.Time != s.site.settings.Time {
		s.changeTime(wanted.Time)
	}
	switch snowy := withSnowOf(s.site.settings, wanted); {
	case s.work != nil:
	case s.wantsSave:
		s.quickSave()
	case s.wantsLoad:
		s.quickLoad()
	case s.dropped != nil:
		s.openDrop()
	case s.wantsReload:
		s.reload()
	case snowy != s.site.settings:
		s.changeSnow(snowy)
	}
}

// inBackground runs work on another goroutine, and then what it returns on this one.
func (s *session) inBackground(work func() (finish func())) {
	done := make(chan func(), 1)
	s.work = done
	go func() { done <- work() }()
}

func (s *session) changeTime(time scene.Optional[scene.Time]) {
	at := s.site
	at.settings.Time = time
	var err error
	at.world, err = at.world.With(at.settings)
	s.changeSite(at, err)
}

func (s *session) changeSnow(settings scene.Settings) {
	at := s.site
	s.inBackground(func() func() {
		w, err := at.world.With(settings)
		if err == nil {
			at, err = newSite(w, settings, at.solids)
		}
		return func() { s.changeSite(at, err) }
	})
}

// changeSite shows a site. If it could not be made or shown, the panel goes back to the one that is.
func (s *session) changeSite(at site, err error) {
	if err == nil {
		err = onAnyDevice(s.renderer.UpdateWorld, at.world)
	}
	if err == nil {
		s.enter(at)
		return
	}
	s.complain(err.Error())
	s.configure(s.dropOverrides)
}

// dropOverrides undoes the changes to time and snow that the site does not have.
func (s *session) dropOverrides(c *scene.Settings) {
	*c = withSnowOf(*c, s.site.settings)
	c.Time = s.site.settings.Time
}

// reload reads the scene again. Until that has succeeded, the old one runs.
func (s *session) reload() {
	s.wantsReload = false
	s.tell("Reloading…")
	load := s.Reload
	s.inBackground(func() func() {
		var at site
		w, settings, err := load()
		if err == nil {
			at, err = newSite(w, settings, nil)
		}
		return func() { s.finishReload(at, err) }
	})
}

func (s *session) finishReload(at site, err error) {
	var state *world.State
	if err == nil {
		state, err = s.stateFor(at.world)
	}
	if err == nil {
		err = onAnyDevice(s.renderer.UpdateWorld, at.world)
	}
	if err != nil {
		s.fail("The scene did not reload", "F5 tries again, and Esc closes this.", err)
		return
	}
	s.tell("Reloaded")
	s.replace(at, state)
}

// replace goes on in a site that was read from its files, and that the renderer already shows.
func (s *session) replace(at site, state *world.State) {
	before := s.Settings
	s.Settings, s.fault, s.state = at.settings, fault{}, state
	s.enter(at)
	// The panel's time and snow would hide the very edits that the user came to see.
	s.configure(s.dropOverrides)
	s.configure(func(c *scene.Settings) { takeEdits(c, before, at.settings) })
	s.asked, s.pilot.fov = s.renderer.Settings().Debug, at.settings.FOV
	s.pilot.fly(s.pilot.flying, s.seconds)
}

// takeEdits copies the settings that differ between two readings of a scene, but for those that
// belong to the window and the device.
func takeEdits(into *scene.Settings, before, after scene.Settings) {
	kept := *into
	for _, d := range scene.Declarations() {
		if text := d.Get(after); text != d.Get(before) {
			_, _ = d.Set(into, text) // it reads all that Get writes
		}
	}
	into.Size, into.GPU, into.Validate = kept.Size, kept.GPU, kept.Validate
}
