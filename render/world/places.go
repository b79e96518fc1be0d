package world

import (
	"fmt"
	"math"
	"os"
	"slices"
	"sync"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/geo"
	"github.com/firn/firn/internal/gpx"
	"github.com/firn/firn/snowmesh/field"
)

// Map relates the world's x and z to latitude and longitude.
func (w *World) Map() scene.Map { return w.site.chart }

// warnOfPlace says so if a time is to place the sun over a terrain's file that has no place on Earth.
func (at *site) warnOfPlace(s scene.Settings) {
	sc := at.scene
	byClock := s.Time.Set || sc.Sky.Time.Set && !sc.Sky.Sun.Set && !s.Sun.Set
	if byClock && sc.Terrain.File != "" && !at.location.Set {
		at.warnings = append(at.warnings, fmt.Sprintf("%s has no place on Earth, so the sun is that of latitude %g, longitude %g; set sky.location in a scene file",
			sc.Terrain.File, alps[0], alps[1]))
	}
}

// A gpxRoute is the GPX file that the settings named last. Every shot of a sequence asks for it anew.
type gpxRoute struct {
	sync.Mutex
	read     os.FileInfo
	route    scene.Route
	warnings []string
}

// followsFile reports whether a route's name is that of a GPX file, and of none of the scene's own routes.
func (at *site) followsFile(name string) bool {
	_, own := at.scene.Route(name)
	return gpx.IsFile(name) && !own
}

// follow reads a GPX file, unless it is the last one and has not changed.
func (at *site) follow(file string) (scene.Route, []string, error) {
	last := &at.gpxRoute
	last.Lock()
	defer last.Unlock()
	now, err := os.Stat(file)
	if err != nil || !os.SameFile(now, last.read) || now.Size() != last.read.Size() || !now.ModTime().Equal(last.read.ModTime()) {
		route, warnings, err := at.chart.Follow(file)
		if err != nil {
			return route, nil, err
		}
		if share := invented(at.field.Coarse(), route.Points); share >= 0.1 {
			warnings = append(warnings, fmt.Sprintf("%.0f%% of %s runs where the elevation model has no data, so the ground there is invented", 100*share, file))
		}
		last.read, last.route, last.warnings = now, route, warnings
	}
	return last.route, slices.Clone(last.warnings), nil
}

// readRoute reads the GPX file that the settings may name, so that it counts among the inputs.
func (at *site) readRoute(name string) (err error) {
	if at.inputs = append(at.inputs, at.scene.Tracks...); !at.followsFile(name) {
		return nil
	}
	route, warnings, err := at.follow(name)
	at.followed = route.Points
	if !slices.Contains(at.inputs, name) {
		at.inputs = append(at.inputs, name)
	}
	told := func(warning string) bool { return slices.Contains(at.warnings, warning) }
	at.warnings = append(at.warnings, slices.DeleteFunc(warnings, told)...)
	return err
}

// viewAlong returns a view from over the start of a way, along its first stretch.
func (at *site) viewAlong(points []scene.Position) Camera {
	const height, stretch = 30, 200 // metres
	way := newPath(at.field, points, 0, 0)
	ahead := min(way.length, stretch)
	from, to := place(at.field, points[0], height), way.legs[way.legAt(ahead)].at(ahead)
	return LookAt(from, mgl64.Vec3{to[0], from[1], to[2]}, 0)
}

// RouteSun returns the setting that gives this world's sun without its GPX route, if the sun was chosen for that.
func (w *World) RouteSun() scene.Optional[mgl64.Vec2] {
	if !w.site.sunForRoute {
		return scene.Optional[mgl64.Vec2]{}
	}
	azimuth, elevation := geo.Angles(w.site.gridFromTrue().Transpose().Mul3x1(w.site.sun))
	return scene.Some(mgl64.Vec2{math.Round(azimuth*1e4) / 1e4, math.Round(elevation*1e4) / 1e4})
}

func (w *World) fileRoute(s scene.Settings) (*Route, error) {
	route, warnings, err := w.site.follow(s.Route)
	if err != nil {
		return nil, err
	}
	r := w.ownRoute(route, s)
	r.Warnings = warnings
	return r, nil
}

// invented returns the share of a way that lies on filled voids.
func invented(f *field.Field, points []scene.Position) (share float64) {
	const samples = 100
	way := newPath(f, points, 0, 0)
	for i := range samples {
		along := way.length * (float64(i) + 0.5) / samples
		if p := way.legs[way.legAt(along)].at(along); !f.Real(p[0], p[2]) {
			share += 1.0 / samples
		}
	}
	return share
}
