package render

import (
	"errors"
	"fmt"
	"image"
	"math"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/raster"
	"github.com/firn/firn/snowmesh"
)

// A preset is what a quality stands for.
type preset struct {
	detail      snowmesh.Detail
	propError   float64 // that a prop's level of detail may show, in pixels
	cascadeSize int     // texels along a side
	candidates  int     // lamps that each work pixel weighs
	buildLimit  int     // tiles in one frame, unless streaming blocks
}

var presets = map[scene.Quality]preset{
	scene.QualityHigh:   {snowmesh.Detail{Reach: 384, Stride: 2}, 1, 2048, 16, 192},
	scene.QualityMedium: {snowmesh.Detail{Reach: 256, Stride: 2}, 1.5, 1024, 8, 96},
	scene.QualityLow:    {snowmesh.Detail{Reach: 160, Stride: 4}, 2, 512, 4, 16},
}

// Settings returns the settings as they run: the quality and the rasterizer that
// auto chose, and the legacy snow path if the cache could not be allocated.
func (r *Renderer) Settings() scene.Settings {
	s := r.settings
	if r.main.snow != nil && r.main.snow.Stats().Legacy {
		s.SnowPath = scene.SnowLegacy
	}
	return s
}

// Configure changes the settings from the next frame on, and remakes only what
// they affect. If that fails, the old ones stay. GPU and Validate cannot change,
// and those that [world.New] applies take effect through [Renderer.UpdateWorld].
func (r *Renderer) Configure(s scene.Settings) error {
	if err := s.Check(); err != nil {
		return err
	}
	old := r.options.Settings
	if s.GPU != old.GPU || s.Validate != old.Validate {
		return errors.New("the device and its validation cannot change; make a new Renderer for that")
	}
	if err := checkSize(s.Size, r.device.Info()); err != nil {
		return err
	}
	// What must be remade anyway is remade for the new settings, which may need less.
	r.options.Settings = s
	err := r.mend()
	if r.options.Settings = old; err != nil {
		return err
	}
	if err := r.apply(s); err != nil {
		return errors.Join(err, r.apply(old))
	}
	r.options.Settings = s
	return nil
}

func (r *Renderer) apply(s scene.Settings) error {
	info := r.device.Info()
	if s.Quality == scene.QualityAuto {
		s.Quality = scene.QualityHigh
		if info.Software {
			s.Quality = scene.QualityLow
		}
	}
	if s.Raster == scene.RasterAuto {
		var err error
		if s.Raster, err = r.chooseRaster(s); err != nil {
			return err
		}
	}
	if s.Raster == scene.RasterCompute && !info.Features.Atomics64 {
		return fmt.Errorf("%s lacks the 64-bit atomics that the compute rasterizer needs; use --raster hardware", info.Name)
	}

	spec := r.specOf(s)
	if err := r.main.fit(r.device, spec, r.options.Warn); err != nil {
		return err
	}
	if s.Debug == scene.ViewSplit {
		spec.legacy = !spec.legacy
		if err := r.other.fit(r.device, spec, r.options.Warn); err != nil {
			return err
		}
	} else {
		r.other.close()
	}
	if r.main.fresh || r.other.fresh || s.Sampler != r.settings.Sampler || s.Accumulate != r.settings.Accumulate {
		r.forgetPictures()
	}
	r.settings = s
	r.feed.configure(r.world, s, r.options.Tracer)
	return nil
}

func (r *Renderer) specOf(s scene.Settings) stageSpec {
	p := presets[s.Quality]
	size := image.Pt(s.Size.Width, s.Size.Height)
	// A product such as 100 × 0.55 comes out a hair above its true value.
	scaled := func(n int) int { return int(math.Ceil(float64(n)*s.ReservoirScale - 1e-9)) }
	grid, seen := image.Pt(scaled(size.X), scaled(size.Y)), size
	if s.Visibility == scene.VisibilityWork && s.Sampler != scene.SamplerReference {
		seen = grid
	}
	return stageSpec{
		snowSpec: snowSpec{
			field:  r.world.Field,
			legacy: s.SnowPath == scene.SnowLegacy,
			detail: p.detail,
			budget: int64(s.SnowBudget * (1 << 20)),
			faults: r.options.faults.snow,
		},
		raster: raster.Config{
			Hardware: s.Raster == scene.RasterHardware, Size: seen, CascadeSize: p.cascadeSize,
			QueueRoom: r.options.faults.queueRoom,
		},
		sizes: sizes{size, seen, grid},
	}
}
