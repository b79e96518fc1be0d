package render

import (
	"context"
	"errors"
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/frame"
	"github.com/firn/firn/internal/gpu"
	"github.com/firn/firn/internal/post"
	"github.com/firn/firn/internal/shade"
	"github.com/firn/firn/render/canvas"
	"github.com/firn/firn/render/world"
	"github.com/firn/firn/shaders/layout"
)

// A Frame says what to draw.
type Frame struct {
	Index  int     // counted from 0; with the seed, it picks the random numbers
	Time   float64 // seconds, for moving bodies and falling snow
	Camera world.Camera
	// State holds the edits, the parties and the lamps that move. The frame advances it to Time.
	// Nil stands for a state of the renderer's own, which a reset or an earlier Time starts anew.
	State *world.State
	// Overlay is laid over the window's picture, and is in no capture. It may be nil.
	Overlay *canvas.Canvas
	// FreezeCulling keeps the detail and the culling of the last frame without
	// it, so that the camera can move away and look at them.
	FreezeCulling bool
}

// Draw sends a frame to the device, and to the window if there is one. It does
// not wait for it.
func (r *Renderer) Draw(fr Frame) error {
	_, err := r.run(fr, Request{}, nil)
	return err
}

// run is the one frame function, for the window, captures and benchmarks alike.
func (r *Renderer) run(fr Frame, q Request, into *Pending) (gpu.Ticket, error) {
	if err := r.mend(); err != nil {
		return 0, err
	}
	began := time.Now()
	if err := r.aim(fr); err != nil {
		return 0, err
	}
	if err := r.main.snow.Prepare(r.device, &r.view, buildLimit(&r.settings)); err != nil {
		r.health.note(err)
		return 0, err
	}
	r.ledger.cpu += time.Since(began)
	f, err := r.begin()
	if err != nil {
		return 0, err
	}
	for _, s := range [...]*stage{&r.other, &r.main} {
		if s.film == nil {
			continue
		}
		r.drawSurfaces(f, s)
		r.light(f, s)
		if r.settings.Sampler == scene.SamplerReference {
			if f, err = r.trace(q.context(), f, s); err != nil {
				return 0, err
			}
		}
		r.develop(f, s)
	}
	r.output(f, fr, q, into)
	r.hasHistory = true
	return r.submit(f, true)
}

func (q Request) context() context.Context {
	if q.Context == nil {
		return context.Background()
	}
	return q.Context
}

// drawSurfaces finds what the camera and the sun see.
func (r *Renderer) drawSurfaces(f *gpu.Frame, s *stage) frame.Targets {
	f.Pass("upload")
	r.uploadView(f, s, &r.view)
	s.snow.Build(f, &s.scene, &r.view, buildLimit(&r.settings))
	views := r.view.Views()
	s.draws = frame.Draws{Snow: s.snow.Cull(f, &s.scene), Props: r.props.Cull(f, &s.scene, views), Bodies: r.bodies}
	return s.raster.Draw(f, &s.scene, s.draws, views)
}

// light turns those surfaces into radiance.
func (r *Renderer) light(f *gpu.Frame, s *stage) {
	f.Pass("sky")
	s.scene.Sky = r.sky.Update(f, r.skyParams())
	r.lamps.Follow(f, r.view.State)
	s.scene.Lamps = r.lamps.Update(f, &s.scene)
	s.scene.Lighting = s.sampler.Light(f, &s.scene, &r.view, r.samplerParams())
	s.shader.Resolve(f, &s.scene, &r.view, r.settings.Accumulate)
}

// Automatic exposure is the mean of this many frames' metering. Headless it must
// be fewer than the 16 early frames of a sequence's chunk.
const (
	headlessMemory = 12
	windowMemory   = 48
)

// develop turns radiance into the picture.
func (r *Renderer) develop(f *gpu.Frame, s *stage) {
	params := post.Params{EV: r.settings.Exposure.EV, Auto: r.settings.Exposure.Auto, Memory: headlessMemory}
	if r.options.Window != nil {
		params.Memory = windowMemory
	}
	if r.world.Sky.Model == scene.SkyAtmosphere {
		params.OpenSnow = r.skyParams().OpenSnow()
	}
	if !r.view.HasHistory {
		s.post.Reset()
	}
	radiance := s.flakes.Draw(f, &s.scene, &r.view, r.flakeParams(), s.shader.Radiance(), s.shader.Spare())
	meter := s.post.Meter(f, radiance, params)
	glare := s.glare.Draw(f, &s.scene, r.lamps, meter)
	s.post.Develop(f, radiance, glare, s.picture)
	s.fresh = false
}

// aim describes a frame to the passes.
func (r *Renderer) aim(fr Frame) error {
	if r.main.snow == nil || r.main.raster == nil || r.main.film == nil {
		return errors.New("the renderer lost its memory to a failed change of settings; configure it again")
	}
	if err := checkFrame(fr); err != nil {
		return err
	}
	state, err := r.advance(fr)
	if err != nil {
		return err
	}
	r.view.State = state
	v, shot := &r.view, frame.Shot{Camera: fr.Camera, Time: fr.Time, Jitter: shade.Jitter(fr.Index)}
	if v.Before = shot; r.hasHistory {
		v.Before = v.Shot
	}
	if !fr.FreezeCulling || v.Culling == (world.Camera{}) {
		v.Culling = fr.Camera
	}
	v.Shot, v.Index, v.Seed = shot, fr.Index, r.settings.Seed
	// A reference picture stands alone.
	v.HasHistory = r.hasHistory && r.settings.Sampler != scene.SamplerReference
	v.Picture, v.Size, v.Grid = r.main.spec.size, r.main.spec.seen, r.main.spec.grid
	if v.PropError = presets[r.settings.Quality].propError; r.options.faults.fullDetail {
		v.PropError = 0
	}
	v.EarthRadius, v.Clay = r.EarthRadius(), r.settings.Clay
	sky := r.skyParams()
	v.Sun = frame.Sun{Shines: sky.Sunlit(), Moonlit: sky.Moonlit(), Direction: sky.Key(), CascadeSize: r.main.spec.raster.CascadeSize}
	r.stream()
	return nil
}

func checkFrame(fr Frame) error {
	// Half of what a fixed-point position holds, so that no difference overflows.
	const farthest = layout.PlaceUnit * (1 << 30)
	c := fr.Camera
	near := func(x, want float64) bool { return math.Abs(x-want) < 1e-3 }
	switch {
	case !(c.Position.Len() < farthest):
		return errors.New("the camera is over 262 km from the terrain's centre; move it closer")
	case !near(c.Forward.Len(), 1) || !near(c.Up.Len(), 1) || !near(c.Forward.Dot(c.Up), 0) || !(c.FOV > 0 && c.FOV < 180):
		return errors.New("the camera needs unit axes at right angles and a field of view; make it with world.LookAt")
	case math.IsNaN(fr.Time) || math.IsInf(fr.Time, 0):
		return errors.New("the frame's time is not a finite number of seconds")
	}
	return nil
}

// uploadView sets the cameras, and the poses of all that moves, for the commands that follow.
func (r *Renderer) uploadView(f *gpu.Frame, s *stage, v *frame.View) {
	r.uniforms = v.Uniforms()
	f.Upload(r.viewBuffer, 0, gpu.Bytes(&r.uniforms))
	s.scene.View, s.scene.Scratch, s.scene.Spare = r.viewGroup, s.scratch, s.shader.Spare()
	s.scene.Bodies = r.bodies.Update(f, v)
	s.scene.Props = r.props.Update(f, v)
}

// resample draws the camera's view again at full size, with its samples elsewhere in their pixels.
func (r *Renderer) resample(f *gpu.Frame, s *stage, jitter mgl64.Vec2, before frame.Shot) {
	v := r.view
	v.Jitter, v.Before = jitter, before
	v.Size = v.Picture
	r.uploadView(f, s, &v)
	cascades := s.scene.Cascades
	s.fullRaster(r.device, f).Draw(f, &s.scene, s.draws, 1)
	s.scene.Cascades = cascades
}

func buildLimit(s *scene.Settings) int {
	if s.Streaming != scene.StreamingAsync {
		return 0
	}
	return presets[s.Quality].buildLimit
}
