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
	halve, quarter, spread *gpu.Pipeline
	levels                 []*gpu.Image
	sum                    *gpu.Image // their weighted mean
	weights                [layout.BloomLevels]float32
	uses                   []gpu.Use // of spread.comp
}

func newBloom(scope *gpu.Scope, grid image.Point) bloom {
	const halvingTaps, quarteringTaps = 5, 9 // the TAPS of shrink.comp
	shrink := shaders.Load("post/shrink.comp")
	b := bloom{halve: scope.Compute(shrink, halvingTaps), quarter: scope.Compute(shrink, quarteringTaps), spread: scope.Compute(shaders.Load("post/spread.comp"))}
	var total float32
	for size, weight := grid, float32(1); len(b.levels) < layout.BloomLevels; weight *= bloomFalloff {
		size = halved(size)
		b.weights[len(b.levels)], total = weight, total+weight
		b.levels = append(b.levels, scope.Image(fmt.Sprint("bloom ", len(b.levels)), size.X, size.Y, gpu.RGBA16F))
		if max(size.X, size.Y) <= coarsestLevel {
			break
		}
	}
	b.sum = scope.Image("bloom", halved(grid).X, halved(grid).Y, gpu.RGBA16F)
	b.uses = []gpu.Use{gpu.Write(b.sum)}
	for i := range b.weights {
		b.weights[i] /= total
		// A small picture has no weight in the levels that it lacks.
		b.uses = append(b.uses, gpu.Read(b.levels[min(i, len(b.levels)-1)]))
	}
	return b
}

func halved(size image.Point) image.Point { return size.Add(image.Pt(1, 1)).Div(2) }

// blur spreads the finest level, which must be filled, and returns the scattered light.
func (b *bloom) blur(f *gpu.Frame) *gpu.Image {
	// Two levels come from each source, since waiting for a level takes longer than making it.
	for i, level := range b.levels[1:] {
		shrink := b.halve
		if i%2 == 1 {
			shrink = b.quarter
		}
		f.Compute(shrink, gpu.Read(b.levels[i&^1]), gpu.Write(level)).Over(level.Size())
	}
	f.Compute(b.spread, b.uses...).Push(gpu.Bytes(&b.weights)).Over(b.sum.Size())
	return b.sum
}
