package post

import (
	"fmt"
	"image"

	"github.com/firn/firn/internal/gpu"
	"github.com/firn/firn/shaders"
	"github.com/firn/firn/shaders/layout"
)

const (
	// The share of all light that the lens scatters. None is added, and there
	// is no threshold: only what is far brighter than its surroundings shows.
	bloomShare = 0.03
	// Each level carries this much of the light of the next finer one, so the
	// glow falls off a little faster than the inverse square, as an eye's does.
	bloomFalloff = 0.6
	// Halving stops at this many texels along the longer side.
	coarsestLevel = 16
)

// bloom is a pyramid of ever coarser copies of the picture, the first at half
// the work grid's size. They are exposed, so that half floats hold them.
type bloom struct {
	shrink, spread *gpu.Pipeline
	levels         []level
}

type level struct {
	own *gpu.Image
	// The weighted mean of this level and all coarser ones.
	sum *gpu.Image
	mix layout.BloomMix
}

func newBloom(scope *gpu.Scope, grid image.Point) bloom {
	b := bloom{
		shrink: scope.Compute(shaders.Load("post/shrink.comp")),
		spread: scope.Compute(shaders.Load("post/spread.comp")),
	}
	for size := grid; len(b.levels) == 0 || max(size.X, size.Y) > coarsestLevel; {
		size = size.Add(image.Pt(1, 1)).Div(2)
		own := scope.Image(fmt.Sprint("bloom ", len(b.levels)), size.X, size.Y, gpu.RGBA16F)
		b.levels = append(b.levels, level{own: own, sum: own})
	}
	total := float32(1) // of the levels from i on, in units of level i's weight
	for i := len(b.levels) - 2; i >= 0; i-- {
		total = 1 + bloomFalloff*total
		l := &b.levels[i]
		width, height := l.own.Size()
		l.sum = scope.Image(fmt.Sprint("bloom sum ", i), width, height, gpu.RGBA16F)
		l.mix = layout.BloomMix{Own: 1 / total, Coarser: 1 - 1/total}
	}
	return b
}

// blur spreads the finest level, which must be filled, and returns the scattered light.
func (b *bloom) blur(f *gpu.Frame) *gpu.Image {
	for i := 1; i < len(b.levels); i++ {
		own := b.levels[i].own
		f.Compute(b.shrink, gpu.Read(b.levels[i-1].own), gpu.Write(own)).Over(own.Size())
	}
	for i := len(b.levels) - 2; i >= 0; i-- {
		l := &b.levels[i]
		f.Compute(b.spread, gpu.Read(l.own), gpu.Read(b.levels[i+1].sum), gpu.Write(l.sum)).Push(gpu.Bytes(&l.mix)).Over(l.sum.Size())
	}
	return b.levels[0].sum
}
