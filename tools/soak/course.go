package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/render"
	"github.com/firn/firn/render/world"
	"github.com/firn/firn/snowmesh/edit"
)

const (
	snowfall = 3.6 // m an hour, so each tile is built again every 2 s

	// Frames between events. They share no factor, so the events meet in every order.
	jumpEvery, editEvery, checkEvery = 97, 23, 31
)

// switches each hold for an equal share of a lap.
var switches = []func(*scene.Settings){
	func(*scene.Settings) {},
	func(s *scene.Settings) { s.Sampler, s.NoDenoise = scene.SamplerTexel, true },
	func(s *scene.Settings) { s.Size.Width, s.Size.Height = s.Size.Width/2+1, s.Size.Height+3 },
	func(s *scene.Settings) { s.SnowPath, s.Quality = scene.SnowLegacy, scene.QualityLow },
	func(s *scene.Settings) { s.Visibility, s.ReservoirScale = scene.VisibilityWork, 0.75 },
	func(s *scene.Settings) { s.Raster, s.Quality = scene.RasterHardware, scene.QualityLow },
	func(s *scene.Settings) { s.Time = scene.Some(noon()) },
	func(s *scene.Settings) { s.SnowDepth, s.WindFrom = scene.Some(0.9), scene.Some(40.0) },
	func(s *scene.Settings) { s.Sampler, s.Bounces, s.Clay = scene.SamplerRIS, 0, true },
	func(s *scene.Settings) { s.BudgetMode, s.Streaming = scene.BudgetAdaptive, scene.StreamingBlock },
}

func noon() (t scene.Time) {
	_ = t.UnmarshalText([]byte("2026-01-15T12:00")) // which is well formed
	return t
}

// A course is one renderer, and counts of all that it has been through.
type course struct {
	world    *world.World
	settings scene.Settings
	renderer *render.Renderer
	random   *rand.Rand

	inspector inspector

	frames, tiles, edits int
}

func newCourse(o options) (*course, error) {
	sc, err := scene.Load(o.scene)
	if err != nil {
		return nil, err
	}
	sc.Snow.Fall = snowfall
	c := &course{settings: sc.Settings, random: rand.New(rand.NewPCG(1, 1))}
	c.settings.Size, c.settings.Validate, c.settings.Streaming = o.size, o.validate, scene.StreamingAsync
	if c.world, err = world.New(sc, c.settings); err != nil {
		return nil, err
	}
	c.renderer, err = render.New(c.world, render.Options{Settings: c.settings, OnFrame: func(s *render.Stats) { c.tiles += s.Snow.TilesBuilt }})
	return c, err
}

// lap goes through every switch. Edits are data that rightly takes memory, so each lap starts with none.
func (c *course) lap(ctx context.Context, frames int) error {
	state, err := world.NewState(c.world)
	if err != nil {
		return err
	}
	camera, current := c.world.Camera, -1
	for n := range frames {
		if next := n * len(switches) / frames; next != current {
			current = next
			if err := c.change(switches[next]); err != nil {
				return err
			}
		}
		seconds := float64(n) / c.settings.FPS
		if camera.Position = camera.Position.Add(camera.Right().Mul(0.05)); n%jumpEvery == jumpEvery-1 {
			camera = c.somewhere(state, seconds)
		}
		if n%editEvery == 0 {
			if err := c.edit(state, camera); err != nil {
				return err
			}
		}
		if err := c.draw(ctx, render.Frame{Index: c.frames, Time: seconds, Camera: camera, State: state}, n%checkEvery == 0 || n == frames-1); err != nil {
			return fmt.Errorf("frame %d: %w", n, err)
		}
		c.frames++
	}
	return errors.Join(c.renderer.Finish(), c.inspector.wait())
}

func (c *course) change(alter func(*scene.Settings)) error {
	s := c.settings
	alter(&s)
	w, err := c.world.With(s)
	if err == nil {
		err = c.renderer.Configure(s)
	}
	if err == nil {
		err = c.renderer.UpdateWorld(w)
	}
	return err
}

// somewhere is most often near the scene's own camera, where its things are.
func (c *course) somewhere(state *world.State, seconds float64) world.Camera {
	lo, hi := c.world.Field.Bounds()
	p, reach := c.world.Camera.Position, hi.Sub(lo).Mul(math.Pow(c.random.Float64(), 6))
	for _, axis := range []int{0, 2} {
		p[axis] = mgl64.Clamp(p[axis]+reach[axis]*(c.random.Float64()-0.5), lo[axis], hi[axis])
	}
	p[1] = state.Field().Surface(p[0], p[2], seconds) + 0.1*math.Pow(1000, c.random.Float64())
	way := mgl64.Vec3{c.random.NormFloat64(), c.random.NormFloat64() - 0.3, c.random.NormFloat64()}
	return world.LookAt(p, p.Add(way), 20+90*c.random.Float64())
}

func (c *course) edit(state *world.State, camera world.Camera) error {
	near := func() mgl64.Vec2 {
		p := camera.Position.Add(camera.Forward.Mul(5))
		return mgl64.Vec2{p[0] + 4*c.random.NormFloat64(), p[2] + 4*c.random.NormFloat64()}
	}
	kinds := []edit.Kind{edit.Carve, edit.Fill, edit.Press, edit.Plough}
	e := edit.Edit{Kind: kinds[c.edits%len(kinds)], Path: []mgl64.Vec2{near(), near()}, Width: 0.3 + 2*c.random.Float64(), Depth: 0.3}
	c.edits++
	_, err := state.Queue().Admit(world.EditRequest(state.FreshKey("soak"), e))
	return err
}

// draw looks for NaN in the picture's history and in the sampler's light, where one would linger.
func (c *course) draw(ctx context.Context, f render.Frame, check bool) error {
	if !check {
		if err := ctx.Err(); err != nil {
			return err
		}
		return c.renderer.Draw(f)
	}
	pending, err := c.renderer.Capture(f, render.Request{AOVs: []render.AOV{render.AOVRadiance, render.AOVNormal, render.AOVMotion, render.AOVSnow}})
	if err != nil {
		return err
	}
	picture, err := pending.Wait()
	if err != nil {
		return err
	}
	light, err := c.renderer.WorkLight(ctx, 0)
	if err != nil {
		return err
	}
	c.inspector.start(f.Index, picture, light)
	return nil
}
