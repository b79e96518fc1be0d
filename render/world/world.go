// Package world places a scene on its terrain, and says where the camera and the bodies are at
// any time. A [World] is a pure function of the scene, the settings and the time. All that depends
// on what happened before is in a [State].
package world

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/assets/dem"
	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/mesh"
	"github.com/firn/firn/snowmesh/field"
)

// EyeHeight is how far above the snow a camera stands, in metres.
const EyeHeight = 1.7

// ErrNoDirection means that the settings have the camera look at its own position.
var ErrNoDirection = errors.New("the camera is at the point that it looks at; move --camera or --look-at")

// World is a scene ready to draw. It must not be changed, and is safe for concurrent use.
type World struct {
	Field    *field.Field
	Lamps    []Lamp // the scene's own, and then those that come with its props
	Tubes    []Tube
	Props    []Prop // as at time 0
	Sky      Sky
	Camera   Camera   // where the built-in routes start
	Inputs   []string // the files that were read
	Warnings []string // about the scene and its terrain

	meshes //nolint:unused // mesh.Of reaches it through a promoted method

	site               *site
	bodies             []Body
	movers, propMovers []mover // by rising index
	itineraries        itineraries
	resumes            *Save // nil unless it goes on from a save
}

// meshes hides the models of a world's props from other modules.
type meshes = mesh.Stock //nolint:unused // see World

// site is what every World of one scene shares, whatever the settings.
type site struct {
	scene            *scene.Scene
	field            *field.Field // under the scene's own snow
	chart            scene.Map
	followed         []scene.Position // the GPX route that it was opened with
	sunForRoute      bool             // the sun was chosen for that
	gpxRoute         gpxRoute
	location         scene.Optional[mgl64.Vec2] // latitude and longitude
	position, target scene.Position             // of the scene's camera
	sun              mgl64.Vec3                 // for a scene that gives neither time nor sun
	source           dem.Source
	inputs, warnings []string
	late             inbox
	models           []*mesh.Model
	props            []Prop        // those that move are not yet on their routes
	given            []*scene.Prop // for each of props that was not scattered
	riders           []int         // the props that have a route
	owners           []int         // of the last props, which are parts of others
	stands           []*Stand
	schedule         schedule
	survey           func() survey // worked out on first use
	classes          []string      // beyond those that every scene has
}

// New reads a scene's terrain and places everything on it. Of the settings it applies Camera,
// LookAt, FOV, Time, Sun, SnowDepth, WindFrom and WindSpeed, and reads the GPX file that Route may name.
// The scene must not be changed afterwards.
func New(sc *scene.Scene, s scene.Settings) (*World, error) {
	return Open(context.Background(), sc, s, field.Options{})
}

// Open is New with a say in how a large terrain is read. Its warnings go to the world, and not to
// the options' Warn.
func Open(ctx context.Context, sc *scene.Scene, s scene.Settings, o field.Options) (*World, error) {
	at := &site{scene: sc, location: sc.Sky.Location, warnings: slices.Clone(sc.Warnings)}
	if sc.File != "" {
		at.inputs = append(at.inputs, sc.File)
	}
	shop, err := openWorkshop(sc)
	if err != nil {
		return nil, err
	}
	err = at.readTerrain(ctx, o)
	if err != nil && sc.Terrain.Line > 0 && ctx.Err() == nil {
		err = &scene.Error{File: sc.Name, Line: sc.Terrain.Line, Err: err}
	}
	if err = cmp.Or(err, shop.wait()); err != nil {
		return nil, err
	}
	if err := at.readRoute(s.Route); err != nil {
		return nil, err
	}
	if err := at.furnish(shop); err != nil {
		return nil, err
	}
	if err := at.listEdits(); err != nil {
		return nil, err
	}
	at.warnOfStrays()
	at.warnOfBuried(s)
	at.warnOfPlace(s)
	return at.world(s, at.field)
}

// Terrain returns the raster that the ground was made from.
func (w *World) Terrain() dem.Source { return w.site.source }

func (at *site) readTerrain(ctx context.Context, o field.Options) (err error) {
	source, err := at.scene.Terrain.Open(at.late.put)
	if err != nil {
		return err
	}
	at.source, at.inputs = source, append(at.inputs, dem.Files(source)...)
	if latitude, longitude, ok := source.Location(); ok && !at.location.Set {
		at.location = scene.Some(mgl64.Vec2{latitude, longitude})
	}
	at.chart = scene.NewMap(at.scene, source)
	snow := field.Snow(at.scene.Snow)
	snow.WindFrom += at.chart.North()
	o.Warn = at.late.put
	at.field, err = field.Open(ctx, source, snow, o)
	at.warnings = append(at.warnings, at.late.take()...)
	return err
}

// furnish places all that stands on the ground, and so is the same under any snow.
func (at *site) furnish(shop *workshop) error {
	bare := at.field
	at.models, at.survey = shop.models, sync.OnceValue(func() survey { return surveyOf(bare) })
	at.inputs, at.warnings = append(at.inputs, shop.inputs...), append(at.warnings, shop.warnings...)
	layout := propLayout{site: at, shop: shop}
	if err := layout.placeProps(); err != nil {
		return err
	}
	at.compose()
	at.showcase(shop)
	if err := layout.strew(); err != nil {
		return err
	}
	at.field = at.field.WithObstacles(at.obstacles())
	return cmp.Or(at.listClasses(), at.addParts(shop))
}

func (at *site) faultAt(line int, format string, args ...any) error {
	return &scene.Error{File: at.scene.Name, Line: line, Err: fmt.Errorf(format, args...)}
}

func (at *site) warnAt(line int, format string, args ...any) {
	at.warnings = append(at.warnings, at.faultAt(line, format, args...).Error())
}

// world lays the settings' snow, sharing what it can with a field of the same site.
func (at *site) world(s scene.Settings, like *field.Field) (*World, error) {
	if err := s.Check(); err != nil {
		return nil, err
	}
	f, err := at.edited(at.under(at.snow(s), like))
	if err != nil {
		return nil, err
	}
	w := &World{Field: f, Inputs: at.inputs, Warnings: at.warnings, Sky: at.sky(s), site: at}
	mesh.Give(w, at.models)
	if err := w.populate(s); err != nil {
		return nil, err
	}
	return w, nil
}

func (w *World) aim(s scene.Settings) error {
	from := s.Camera.Or(place(w.Field, w.site.position, EyeHeight))
	to := s.LookAt.Or(place(w.Field, w.site.target, 0))
	if s.LookAt.Set && from == to {
		return ErrNoDirection
	}
	w.Camera = LookAt(from, to, s.FOV)
	if saved, ok := w.resumed(s); ok {
		w.Camera = saved
	}
	return nil
}

func (w *World) populate(s scene.Settings) error {
	if err := w.aim(s); err != nil {
		return err
	}
	for _, step := range []func() error{w.placeLamps, w.placeBodies, w.placeTubes, w.placeParties, w.startProps, w.lightProps} {
		if err := step(); err != nil {
			return err
		}
	}
	return nil
}

// place turns a position into world coordinates. Rest is its height above the snow if it gives none.
func place(f *field.Field, p scene.Position, rest float64) mgl64.Vec3 {
	if p.Level == scene.Absolute {
		return mgl64.Vec3{p.X, p.Y, p.Z}
	}
	base := p.Base.Or(mgl64.Vec2{p.X, p.Z})
	return mgl64.Vec3{p.X, f.Surface(base[0], base[1], 0) + heightOf(p, rest), p.Z}
}

// heightOf returns the height above the snow of a position that is not absolute.
func heightOf(p scene.Position, rest float64) float64 {
	if p.Level == scene.OnSurface {
		return rest
	}
	return p.Y
}
