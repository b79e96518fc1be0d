// Package shade turns the visibility buffer into pictures: the lit, anti-aliased
// radiance, the debug views of snow and sun, and the AOVs.
package shade

import (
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
	painter             painter
	blend               *gpu.Pipeline // scales up too, if the visibility buffer is smaller than the picture
	inspect, aov, split *gpu.Pipeline
	label, chart        *gpu.Pipeline
	average             *gpu.Pipeline
	picture, history    *gpu.Buffer
	mean                *gpu.Image // made on first use
	strips              int        // that the blend cuts each column of the picture into
	size                image.Point

	params layout.ShadeParams
	plane  layout.PlaneParams
	labels layout.LabelParams
	legend layout.MapParams
	mode   uint32
}

// New allocates the radiance and its history, for a visibility buffer of the size `seen`.
func New(d *gpu.Device, size, seen, grid image.Point) (*Shader, error) {
	s, blend, rows := d.Scope("shade"), "shade/blend.comp", layout.BlendRows
	if seen != size {
		blend, rows = "shade/upscale.comp", 1
	}
	sh := &Shader{
		scope:   s,
		strips:  (size.Y + rows - 1) / rows,
		size:    size,
		painter: newPainter(s, seen, grid),
		blend:   s.Compute(shaders.Load(blend)),
		inspect: s.Compute(shaders.Load("shade/inspect.comp")),
		aov:     s.Compute(shaders.Load("shade/aov.comp")),
		label:   s.Compute(shaders.Load("shade/label.comp")),
		chart:   s.Compute(shaders.Load("shade/map.comp")),
		split:   s.Compute(shaders.Load("shade/split.comp")),
		average: s.Compute(shaders.Load("shade/mean.comp")),
		picture: s.Buffer("radiance", size.X*size.Y*layout.RadianceBytes),
		history: s.Buffer("radiance history", size.X*size.Y*layout.RadianceBytes),
	}
	if err := s.Err(); err != nil {
		s.Free()
		return nil, err
	}
	return sh, nil
}

// Close frees the device memory.
func (s *Shader) Close() {
	s.scope.Free()
}

// Radiance is the latest picture, in cd/m², packed as in lib/radiance.glsl.
func (s *Shader) Radiance() *gpu.Buffer {
	return s.picture
}

// Spare has the size of the radiance, and is free until the next [Shader.Resolve].
func (s *Shader) Spare() *gpu.Buffer {
	return s.history
}

// Mean is an RGBA32F picture, for sums that are too long for the packed one.
func (s *Shader) Mean(f *gpu.Frame) *gpu.Image {
	if s.mean == nil {
		s.mean = s.scope.Image("mean radiance", s.size.X, s.size.Y, gpu.RGBA32F)
	}
	if err := s.scope.Err(); err != nil {
		f.Fail(err)
	}
	return s.mean
}

// ShowMean makes the [Shader.Mean] the radiance.
func (s *Shader) ShowMean(f *gpu.Frame) {
	s.updateMean(f, layout.MeanShow)
}

func (s *Shader) updateMean(f *gpu.Frame, mode uint32) {
	s.mode = mode
	f.Compute(s.average, gpu.Write(s.Mean(f)), gpu.Write(s.picture)).Push(gpu.Bytes(&s.mode)).Over(s.size.X, s.size.Y)
}

// Resolve adds the sun to the work grid's light, and blends the result into the
// history: as anti-aliasing, or with accumulate as the plain mean of all frames.
func (s *Shader) Resolve(f *gpu.Frame, sc *frame.Scene, v *frame.View, accumulate bool) {
	s.picture, s.history = s.history, s.picture
	s.params = layout.ShadeParams{Size: layout.IVec2{int32(s.size.X), int32(s.size.Y)}, Alone: frame.Flag(accumulate)}
	f.Pass("resolve")
	s.painter.paint(f, sc, v)
	sc.Compute(f, s.blend, gpu.Read(s.history), gpu.Write(s.picture), gpu.Read(sc.Scratch)).Push(gpu.Bytes(&s.params)).Over(s.size.X, s.strips)
	if accumulate && v.HasHistory {
		s.updateMean(f, layout.MeanAdd)
	} else if accumulate {
		s.updateMean(f, layout.MeanStart)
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
