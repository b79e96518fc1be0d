package render

import (
	"cmp"
	"image"

	"github.com/firn/firn/internal/flakes"
	"github.com/firn/firn/internal/frame"
	"github.com/firn/firn/internal/gpu"
	"github.com/firn/firn/internal/post"
	"github.com/firn/firn/internal/raster"
	"github.com/firn/firn/internal/shade"
	"github.com/firn/firn/reservoir"
	"github.com/firn/firn/shaders/layout"
	"github.com/firn/firn/snowmesh"
	"github.com/firn/firn/snowmesh/field"
)

// A stage is the passes that lead from one snow path to one picture. The split
// view runs two.
type stage struct {
	spec   stageSpec
	snow   *snowmesh.Snow
	raster *raster.Rasterizer
	full   *raster.Rasterizer // for AOVs, if the other is on the work grid; made on first use
	*film

	fresh bool // the film holds no history yet
	scene frame.Scene
	draws frame.Draws
}

// A stageSpec says what each part of a stage was made for.
type stageSpec struct {
	snowSpec
	raster raster.Config
	sizes
}

type snowSpec struct {
	field  *field.Field
	legacy bool
	detail snowmesh.Detail
	budget int64
	faults snowmesh.Faults
}

// sizes are those of the picture, the visibility buffer and the work grid.
type sizes struct{ size, seen, grid image.Point }

// fit remakes the parts that a spec changes. Each old part is gone before its
// successor is made, so that no budget is passed in between.
func (s *stage) fit(d *gpu.Device, spec stageSpec, warn func(string)) error {
	if spec == s.spec && s.snow != nil && s.raster != nil && s.film != nil {
		return nil
	}
	if spec.snowSpec != s.spec.snowSpec {
		if err := snowmesh.CheckBudget(spec.field, spec.detail, spec.budget); err != nil {
			return err
		}
	}
	err := d.Finish()
	s.keepOnly(spec)
	if s.raster == nil && err == nil {
		s.raster, err = raster.New(d, spec.raster)
	}
	if s.film == nil && err == nil {
		s.film, err = newFilm(d, spec.sizes)
		s.fresh = true
	}
	// Last, because snow alone can make do with less memory.
	if s.snow == nil && err == nil {
		s.snow, err = snowmesh.New(d, spec.field, snowmesh.Config{
			Legacy: spec.legacy, Detail: spec.detail, Budget: spec.budget, Warn: warn, Faults: spec.faults,
		})
	}
	return err
}

// fullRaster returns a rasterizer of the picture's size, unless the frame has failed.
func (s *stage) fullRaster(d *gpu.Device, f *gpu.Frame) *raster.Rasterizer {
	if s.full == nil && s.spec.seen != s.spec.size {
		config := s.spec.raster
		config.Size, config.CascadeSize = s.spec.size, 1
		var err error
		if s.full, err = raster.New(d, config); err != nil {
			f.Fail(err)
		}
	}
	return cmp.Or(s.full, s.raster)
}

func (s *stage) keepOnly(spec stageSpec) {
	if s.full != nil && (spec.raster != s.spec.raster || spec.sizes != s.spec.sizes) {
		s.full.Close()
		s.full = nil
	}
	if s.snow != nil && spec.snowSpec != s.spec.snowSpec {
		s.snow.Close()
		s.snow = nil
	}
	if s.raster != nil && spec.raster != s.spec.raster {
		s.raster.Close()
		s.raster = nil
	}
	if s.film != nil && spec.sizes != s.spec.sizes {
		s.film.close()
		s.film, s.fresh = nil, false
	}
	s.spec = spec
}

func (s *stage) close() {
	s.keepOnly(stageSpec{})
}

// A film is the passes whose memory follows the size of the picture.
type film struct {
	sampler *reservoir.Sampler
	glare   *reservoir.Glare
	shader  *shade.Shader
	flakes  *flakes.Flakes
	post    *post.Post
	scope   *gpu.Scope
	scratch *gpu.Buffer
	picture *gpu.Image // the final one
	canvas  *gpu.Image // for debug views; made on first use
}

func newFilm(d *gpu.Device, s sizes) (*film, error) {
	f := &film{scope: d.Scope("output"), flakes: flakes.New(d, s.size)}
	f.picture = f.scope.Image("picture", s.size.X, s.size.Y, gpu.RGBA8)
	f.scratch = f.scope.Buffer("scratch", max(frame.ScratchBytes, s.seen.X*s.seen.Y*layout.RadianceBytes, reservoir.GlareBytes(s.grid)))
	err := f.scope.Err()
	if err == nil {
		f.shader, err = shade.New(d, s.size, s.seen, s.grid)
	}
	if err == nil {
		f.sampler, err = reservoir.New(d, s.grid)
	}
	if err == nil {
		f.glare, err = reservoir.NewGlare(d, s.size, s.grid)
	}
	if err == nil {
		f.post, err = post.New(d, s.size, s.grid)
	}
	if err != nil {
		f.close()
		return nil, err
	}
	return f, nil
}

func (f *film) debugCanvas(fr *gpu.Frame) *gpu.Image {
	if f.canvas == nil {
		width, height := f.picture.Size()
		f.canvas = f.scope.Image("debug view", width, height, gpu.RGBA8)
	}
	if err := f.scope.Err(); err != nil {
		fr.Fail(err)
	}
	return f.canvas
}

func (f *film) close() {
	f.scope.Free()
	f.flakes.Close()
	if f.shader != nil {
		f.shader.Close()
	}
	if f.sampler != nil {
		f.sampler.Close()
	}
	if f.post != nil {
		f.post.Close()
	}
}
