// Package shade turns the visibility buffer into pictures: the lit, anti-aliased
// radiance, the debug views of snow and sun, and the AOVs.
package shade

import (
	"cmp"
	"image"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/internal/frame"
	"github.com/firn/firn/internal/gpu"
	"github.com/firn/firn/shaders"
	"github.com/firn/firn/shaders/layout"
)

// A Shader owns the radiance of one picture size, and its history.
type Shader struct {
	scope               *gpu.Scope
	sunlit, sunless     *gpu.Pipeline
	inspect, aov, split *gpu.Pipeline
	label, chart        *gpu.Pipeline
	picture, history    *gpu.Image
	size                image.Point

	// With a visibility buffer smaller than the picture, a frame is shaded apart.
	upscale *gpu.Pipeline
	shaded  *gpu.Image

	params layout.ShadeParams
	plane  layout.PlaneParams
	labels layout.LabelParams
	legend layout.MapParams
	mode   uint32
}

// New allocates the radiance and its history, for a visibility buffer of the size `seen`.
func New(d *gpu.Device, size, seen image.Point) (*Shader, error) {
	s := d.Scope("shade")
	sh := &Shader{
		scope:   s,
		size:    size,
		sunlit:  s.Compute(shaders.Load("shade/shade.comp"), frame.Flag(true)),
		sunless: s.Compute(shaders.Load("shade/shade.comp"), frame.Flag(false)),
		inspect: s.Compute(shaders.Load("shade/inspect.comp")),
		aov:     s.Compute(shaders.Load("shade/aov.comp")),
		label:   s.Compute(shaders.Load("shade/label.comp")),
		chart:   s.Compute(shaders.Load("shade/map.comp")),
		split:   s.Compute(shaders.Load("shade/split.comp")),
		picture: s.Image("radiance", size.X, size.Y, gpu.RGBA32F),
		history: s.Image("radiance history", size.X, size.Y, gpu.RGBA32F),
	}
	if seen != size {
		sh.upscale, sh.shaded = s.Compute(shaders.Load("shade/upscale.comp")), s.Image("shaded", seen.X, seen.Y, gpu.RGBA32F)
	}
	if err := s.Err(); err != nil {
		s.Free()
		return nil, err
	}
	return sh, nil
}

// Close frees the images.
func (s *Shader) Close() {
	s.scope.Free()
}

// Radiance is the latest picture, in cd/m².
func (s *Shader) Radiance() *gpu.Image {
	return s.picture
}

// Resolve adds the sun to the work grid's light, and blends the result into the
// history: as anti-aliasing, or with accumulate as the plain mean of all frames.
func (s *Shader) Resolve(f *gpu.Frame, sc *frame.Scene, v *frame.View, accumulate bool) {
	s.picture, s.history = s.history, s.picture
	s.params = layout.ShadeParams{Accumulate: frame.Flag(accumulate), Alone: frame.Flag(s.shaded != nil)}
	f.Pass("resolve")
	target := cmp.Or(s.shaded, s.picture)
	shade := s.sunless
	if v.Sun.Shines {
		shade = s.sunlit
	}
	sc.Compute(f, shade, gpu.Read(s.history), gpu.Write(target)).Push(gpu.Bytes(&s.params)).Over(target.Size())
	if s.shaded != nil {
		sc.Compute(f, s.upscale, gpu.Read(s.history), gpu.Write(s.picture), gpu.Read(s.shaded)).Push(gpu.Bytes(&s.params)).Over(s.size.X, s.size.Y)
	}
}

// Jitter is where sample n lies in its pixel, from the centre. It is the Halton
// sequence, so any run of frames covers the pixel evenly.
func Jitter(n int) mgl64.Vec2 {
	return mgl64.Vec2{radicalInverse(n+1, 2) - 0.5, radicalInverse(n+1, 3) - 0.5}
}

func radicalInverse(n, base int) float64 {
	sum := 0.0
	for digit := 1 / float64(base); n > 0; n, digit = n/base, digit/float64(base) {
		sum += digit * float64(n%base)
	}
	return sum
}
