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
// the work grid's size.
type bloom struct {
	shrink, spread *gpu.Pipeline
	levels         []level
	veil           *gpu.Image // glare and bloom, on the work grid
	veilMix        layout.BloomMix
}

type level struct {
	own *gpu.Image
	// The weighted mean of this level and all coarser ones.
	sum *gpu.Image
	mix layout.BloomMix
}

func newBloom(scope *gpu.Scope, grid image.Point) bloom {
	b := bloom{
		shrink:  scope.Compute(shaders.Load("post/shrink.comp")),
		spread:  scope.Compute(shaders.Load("post/spread.comp")),
		veil:    scope.Image("veil", grid.X, grid.Y, gpu.RGBA32F),
		veilMix: layout.BloomMix{Own: 1 - bloomShare, Coarser: bloomShare},
	}
	for size := grid; len(b.levels) == 0 || max(size.X, size.Y) > coarsestLevel; {
		size = size.Add(image.Pt(1, 1)).Div(2)
		own := scope.Image(fmt.Sprint("bloom ", len(b.levels)), size.X, size.Y, gpu.RGBA32F)
		b.levels = append(b.levels, level{own: own, sum: own})
	}
	total := float32(1) // of the levels from i on, in units of level i's weight
	for i := len(b.levels) - 2; i >= 0; i-- {
		total = 1 + bloomFalloff*total
		l := &b.levels[i]
		width, height := l.own.Size()
		l.sum = scope.Image(fmt.Sprint("bloom sum ", i), width, height, gpu.RGBA32F)
		l.mix = layout.BloomMix{Own: 1 / total, Coarser: 1 - 1/total}
	}
	return b
}

// blur spreads the finest level, which must be filled, and returns what is to
// be added to the sharp picture.
func (b *bloom) blur(f *gpu.Frame, glare *gpu.Image) *gpu.Image {
	for i := 1; i < len(b.levels); i++ {
		own := b.levels[i].own
		f.Compute(b.shrink, gpu.Read(b.levels[i-1].own), gpu.Write(own)).Over(own.Size())
	}
	for i := len(b.levels) - 2; i >= 0; i-- {
		l := &b.levels[i]
		b.add(f, l.sum, l.own, b.levels[i+1].sum, &l.mix)
	}
	b.add(f, b.veil, glare, b.levels[0].sum, &b.veilMix)
	return b.veil
}

func (b *bloom) add(f *gpu.Frame, sum, own, coarser *gpu.Image, mix *layout.BloomMix) {
	f.Compute(b.spread, gpu.Read(own), gpu.Read(coarser), gpu.Write(sum)).Push(gpu.Bytes(mix)).Over(sum.Size())
}
