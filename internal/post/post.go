// Package post turns radiance into a picture: it meters the light, exposes,
// adds bloom, tone-maps and dithers.
package post

import (
	"fmt"
	"image"

	"github.com/firn/firn/internal/gpu"
	"github.com/firn/firn/shaders"
)

// Params sets the exposure of one frame.
type Params struct {
	EV     float64 // at ISO 100, used unless Auto
	Auto   bool
	Memory int // how many frames' metering Auto averages, 1 to 64
	// OpenSnow is the luminance of snow under the sky alone, in cd/m². With it,
	// Auto sees by night as eyes do: in blue, and into the dark beyond the lamps.
	OpenSnow float64
}

// Post develops pictures of one size.
type Post struct {
	scope                   *gpu.Scope
	size                    image.Point
	gather, dazzle, develop *gpu.Pipeline
	meter                   meter
	bloom                   bloom
}

// New makes a Post for pictures of the given size, whose work grid is grid.
func New(d *gpu.Device, size, grid image.Point) (*Post, error) {
	if min(size.X, size.Y, grid.X, grid.Y) < 1 {
		return nil, fmt.Errorf("post: a %dx%d picture on a %dx%d work grid is empty", size.X, size.Y, grid.X, grid.Y)
	}
	scope := d.Scope("post")
	p := &Post{
		scope:   scope,
		size:    size,
		gather:  scope.Compute(shaders.Load("post/gather.comp")),
		dazzle:  scope.Compute(shaders.Load("post/dazzle.comp")),
		develop: scope.Compute(shaders.Load("post/develop.comp")),
		meter:   newMeter(scope),
		bloom:   newBloom(scope, grid),
	}
	if err := scope.Err(); err != nil {
		scope.Free()
		return nil, fmt.Errorf("post: %w", err)
	}
	return p, nil
}

// Close frees the Post's device memory.
func (p *Post) Close() { p.scope.Free() }

// Reset forgets the metering of all earlier frames.
func (p *Post) Reset() { p.meter.frames = 0 }

// Develop writes sRGB codes to out, which is RGBA8. Both inputs are RGBA32F in
// cd/m²: radiance at full size, and glare on the work grid. Glare is added to
// the picture before bloom, and is not metered. NaN counts as black.
func (p *Post) Develop(f *gpu.Frame, radiance, glare, out *gpu.Image, pp Params) {
	f.Pass("post")
	finest := p.bloom.levels[0].own
	p.meter.begin(f)
	f.Compute(p.gather, gpu.Read(radiance), gpu.Read(glare), gpu.Write(finest), gpu.Write(p.meter.state)).Over(finest.Size())
	p.meter.expose(f, pp)
	if p.meter.params.Night > 0 {
		f.Compute(p.dazzle, gpu.Read(p.meter.state), gpu.Write(finest)).Over(finest.Size())
	}
	veil := p.bloom.blur(f, glare)
	f.Compute(p.develop, gpu.Read(radiance), gpu.Read(veil), gpu.Read(p.meter.state), gpu.Write(out)).
		Push(gpu.Bytes(&p.bloom.veilMix.Own)).Over(p.size.X, p.size.Y)
}
