package dem

import (
	"context"
	"image"
	"math"
	"runtime"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// Statistics describes the valid samples of a source, in metres. Min, Max and
// Mean are NaN when there is none.
type Statistics struct {
	Min, Max, Mean float64
	Voids          int
}

// A tally adds up a part of a raster.
type tally struct {
	lo, hi float32
	sum    float64
	valid  int
}

func tallyOf(samples []float32) tally {
	lo, hi, sum, valid := float32(math.Inf(1)), float32(math.Inf(-1)), 0.0, len(samples)
	for _, v := range samples {
		if within := v >= lo && v <= hi; !within {
			if math.IsNaN(float64(v)) {
				valid--
				continue
			}
			lo, hi = min(lo, v), max(hi, v)
		}
		sum += float64(v)
	}
	return tally{lo, hi, sum, valid}
}

// sweep cuts src into windows of whole blocks that are large enough to pass its cache by.
func sweep(src Source) (windows []image.Rectangle) {
	const samples = defaultCacheBytes / 4 / 6
	width, height := src.Size()
	block := Block(src)
	roundUp := func(n, multiple int) int { return max(1, (n+multiple-1)/multiple) * multiple }
	columns := min(width, roundUp(samples/block.Y, block.X))
	rows := roundUp(samples/columns, block.Y)
	for y := 0; y < height; y += rows {
		for x := 0; x < width; x += columns {
			windows = append(windows, image.Rect(x, y, min(x+columns, width), min(y+rows, height)))
		}
	}
	return windows
}

// Measure reads all of src, a few windows at a time.
func Measure(ctx context.Context, src Source) (Statistics, error) {
	const mostWorkers = 4 // a window's blocks are decoded on all cores anyway
	windows := sweep(src)
	tallies := make([]tally, len(windows))
	var next atomic.Int64
	workers, ctx := errgroup.WithContext(ctx)
	for range min(runtime.GOMAXPROCS(0), mostWorkers, len(windows)) {
		workers.Go(func() error {
			buffer := make([]float32, windows[0].Dx()*windows[0].Dy())
			for n := int(next.Add(1) - 1); n < len(windows) && ctx.Err() == nil; n = int(next.Add(1) - 1) {
				samples := buffer[:windows[n].Dx()*windows[n].Dy()]
				if err := src.Read(windows[n], samples); err != nil {
					return err
				}
				tallies[n] = tallyOf(samples)
			}
			return ctx.Err()
		})
	}
	if err := workers.Wait(); err != nil {
		return Statistics{}, err
	}
	all := tallyOf(nil)
	for _, t := range tallies {
		all = tally{min(all.lo, t.lo), max(all.hi, t.hi), all.sum + t.sum, all.valid + t.valid}
	}
	width, height := src.Size()
	if all.valid == 0 {
		return Statistics{math.NaN(), math.NaN(), math.NaN(), width * height}, nil
	}
	return Statistics{float64(all.lo), float64(all.hi), all.sum / float64(all.valid), width*height - all.valid}, nil
}
