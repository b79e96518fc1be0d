package walk

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/firn/firn/assets/dem"
	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/gltf"
	"github.com/firn/firn/internal/gpx"
	"github.com/firn/firn/render/world"
)

// A Loader reads a scene and places it. It is called on another goroutine.
type Loader func() (*world.World, scene.Settings, error)

// following returns a loader of the same scene on another route, unless that is empty.
func (load Loader) following(route string) Loader {
	if route == "" {
		return load
	}
	return func() (*world.World, scene.Settings, error) {
		w, settings, err := load()
		settings.Route = route
		return w, settings, err
	}
}

// A drop is what to make of the files that were dropped on the window together.
type drop struct {
	scene, route string // either may be empty
	note         string // about what was left out
}

// sortDrop takes a scene file before the terrain and the models that it may name, and those before their sidecars.
func sortDrop(paths []string) (d drop) {
	isScene := func(path string) bool { return strings.EqualFold(filepath.Ext(path), ".toml") }
	pick := func(kind func(string) bool, remedy string) string {
		found := slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return !kind(path) })
		if len(found) == 0 {
			return ""
		}
		if len(found) > 1 {
			d.note = fmt.Sprintf("only %s was opened; %s", filepath.Base(found[0]), remedy)
		}
		return found[0]
	}
	if d.scene = pick(isScene, "drop one scene at a time"); d.scene != "" {
		return d
	}
	d.route = pick(gpx.IsFile, "drop one route at a time")
	// A model's textures would pass for elevation files.
	if d.scene = pick(gltf.IsFile, "to see several models, name them in a scene file"); d.scene == "" {
		d.scene = pick(dem.IsFile, "to join tiles, drop their folder")
	}
	if d.scene == "" && d.route == "" {
		d.scene = paths[0] // the loader says what is wrong with it
	}
	return d
}

// openDrop acts on the files that were dropped last. Until that has succeeded, the old scene runs.
func (s *session) openDrop() {
	if file := s.dropped[0]; len(s.dropped) == 1 && world.IsSave(file) {
		s.dropped = nil
		s.load(file)
		return
	}
	d := sortDrop(s.dropped)
	s.dropped = nil
	if sameFile(d.scene, s.Scene) {
		d.scene, s.wantsReload = "", d.route == ""
	}
	switch {
	case d.scene != "":
		s.openScene(d)
	case d.route != "":
		s.openRoute(d)
	}
}

func sameFile(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}

func (s *session) openRoute(d drop) {
	s.tell("Opening " + filepath.Base(d.route) + "…")
	at := s.site
	at.settings.Route = d.route
	s.inBackground(func() func() {
		route, err := at.world.Route(at.settings)
		return func() {
			if err != nil {
				s.refuse(d.route, err)
				return
			}
			s.site.route, s.site.settings.Route, s.Settings.Route = route, d.route, d.route
			s.Reload = s.Reload.following(d.route)
			s.configure(func(c *scene.Settings) { c.Route = d.route })
			s.arrive(d.route, d.note, nil, route.Warnings)
		}
	})
}

func (s *session) openScene(d drop) {
	s.tell("Opening " + filepath.Base(d.scene) + "…")
	load := s.Open(d.scene).following(d.route)
	s.inBackground(func() func() {
		var at site
		var state *world.State
		w, settings, err := load()
		if err == nil {
			at, err = newSite(w, settings, nil)
		}
		if err == nil {
			state, err = world.NewState(w)
		}
		return func() {
			if err == nil {
				err = s.leave()
			}
			if err == nil {
				err = onAnyDevice(s.renderer.UpdateWorld, w)
			}
			if err != nil {
				s.refuse(d.scene, err)
				return
			}
			// The saves that were named belong to the old scene, which has just been written to them.
			s.Scene, s.Reload, s.Load, s.Save, s.keeping = d.scene, load, "", "", keeping{}
			s.replace(at, state)
			s.arrive(d.scene, d.note, w.Warnings, at.route.Warnings)
		}
	})
}

func (s *session) refuse(file string, err error) {
	s.fail(filepath.Base(file)+" did not open", "Esc closes this.", err)
}

// arrive starts on what was dropped, and shows the first of the warnings. The loader has printed its own.
func (s *session) arrive(file, note string, printed, others []string) {
	s.fault, s.paused, s.frozen = fault{}, false, false
	// A nudge of a captured mouse would end a route that the user came to watch.
	s.mouseCaptured = s.mouseCaptured && s.Settings.Route == ""
	s.restart()
	s.tell("Opened " + filepath.Base(file))
	if len(printed) > 0 {
		s.notice = notice{printed[0], true, 2 * noticeSeconds}
	}
	for _, warning := range append(slices.Clone(others), note) {
		if warning != "" && !slices.Contains(printed, warning) {
			s.complain(warning)
		}
	}
}
