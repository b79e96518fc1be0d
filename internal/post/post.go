// Package post turns radiance into a picture: it meters the light, exposes,
// adds bloom, tone-maps and dithers.
package post

import (
	"fmt"
	"image"

	"github.com/firn/firn/internal/gpu"
	"github.com/firn/firn/shaders"
	"github.com/firn/firn/shaders/layout"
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
	sizes                   layout.PostSizes
	gathered                *gpu.Buffer // the finest level of the bloom, before it is exposed
	gather, kindle, develop *gpu.Pipeline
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
		gather:  scope.Compute(shaders.Load("post/gather.comp")),
		kindle:  scope.Compute(shaders.Load("post/kindle.comp")),
		develop: scope.Compute(shaders.Load("post/develop.comp")),
		meter:   newMeter(scope),
		bloom:   newBloom(scope, grid),
	}
	finest := halved(grid)
	p.gathered = scope.Buffer("gathered", finest.X*finest.Y*layout.RadianceBytes)
	narrow := func(p image.Point) layout.IVec2 { return layout.IVec2{int32(p.X), int32(p.Y)} }
	p.sizes = layout.PostSizes{Picture: narrow(size), Grid: narrow(grid), Bloom: narrow(finest), BloomShare: bloomShare}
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

// Meter reads the radiance, which is packed as in lib/radiance.glsl. It returns the
// frame's exposure, as a [layout.MeterState].
func (p *Post) Meter(f *gpu.Frame, radiance *gpu.Buffer, pp Params) *gpu.Buffer {
	f.Pass("post")
	p.meter.begin(f)
	f.Compute(p.gather, gpu.Read(radiance), gpu.Write(p.gathered), gpu.Write(p.meter.state)).
		Push(gpu.Bytes(&p.sizes)).Over(p.bloom.levels[0].Size())
	p.meter.expose(f, pp)
	return p.meter.state
}

// Develop writes the sRGB codes of the radiance that was metered to out, which is
// RGBA8. The glare, as in lib/glare.glsl, is added before bloom.
func (p *Post) Develop(f *gpu.Frame, radiance, glare *gpu.Buffer, out *gpu.Image) {
	f.Pass("post")
	finest, meter, sizes := p.bloom.levels[0], gpu.Read(p.meter.state), gpu.Bytes(&p.sizes)
	f.Compute(p.kindle, meter, gpu.Read(p.gathered), gpu.Read(glare), gpu.Write(finest)).Push(sizes).Over(finest.Size())
	scattered := p.bloom.blur(f)
	f.Compute(p.develop, gpu.Read(radiance), gpu.Read(glare), gpu.Read(scattered), meter, gpu.Write(out)).Push(sizes).Over(out.Size())
}
