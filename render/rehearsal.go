package render

import (
	"fmt"
	"time"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/frame"
	"github.com/firn/firn/render/world"
	"github.com/firn/firn/snowmesh"
	"github.com/firn/firn/snowmesh/stream"
)

// A Rehearsal streams pages and chooses snow tiles as a [Renderer] does, with no device and no picture.
type Rehearsal struct {
	options Options
	feed    feed
	snow    *snowmesh.Snow
	view    frame.View
}

// NewRehearsal takes the options of a Renderer. With no device to go by, QualityAuto is high.
// OnFrame hears of each frame's CPU time and snow.
func NewRehearsal(w *world.World, o Options) (*Rehearsal, error) {
	s := &o.Settings
	if err := s.Check(); err != nil {
		return nil, err
	}
	if o.Warn == nil {
		o.Warn = func(string) {}
	}
	if s.Quality == scene.QualityAuto {
		s.Quality = scene.QualityHigh
	}
	snow, err := snowmesh.NewRehearsal(w.Field, snowmesh.Config{Detail: presets[s.Quality].detail, Budget: int64(s.SnowBudget * (1 << 20))})
	if err != nil {
		return nil, err
	}
	r := &Rehearsal{options: o, snow: snow}
	r.feed.configure(w, *s, o.Tracer)
	return r, nil
}

// Settings returns the settings as they run.
func (r *Rehearsal) Settings() scene.Settings { return r.options.Settings }

// Streamer is as [Renderer.Streamer].
func (r *Rehearsal) Streamer() *stream.Streamer { return r.feed.pages }

// Draw does all of a frame's streaming.
func (r *Rehearsal) Draw(fr Frame) error {
	if err := checkFrame(fr); err != nil {
		return err
	}
	began, v, o := time.Now(), &r.view, &r.options
	shot := frame.Shot{Camera: fr.Camera, Time: fr.Time}
	if v.Before = shot; r.feed.entered {
		v.Before = v.Shot
	}
	v.Shot, v.Culling = shot, fr.Camera
	r.feed.step(r.snow, v, &o.Settings, o.Warn)
	r.snow.Rehearse(v, buildLimit(&o.Settings))
	if o.Tracer != nil {
		o.Tracer.Span("frames", fmt.Sprint("frame ", fr.Index), began, time.Now())
	}
	if o.OnFrame != nil {
		o.OnFrame(&Stats{Index: fr.Index, CPUMs: time.Since(began).Seconds() * 1000, Snow: snowStats(r.snow.Stats(), scene.SnowCached, int64(o.Settings.SnowBudget*(1<<20)))})
	}
	return nil
}

// Close waits for the workers.
func (r *Rehearsal) Close() { r.feed.pages.Close() }
