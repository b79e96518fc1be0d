package dem

import (
	"errors"
	"image"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"testing"
)

// numbered decodes a raster whose samples tell their place, and counts them.
func numbered(decoded *atomic.Int64) reader {
	return func(window image.Rectangle, into []float32) error {
		decoded.Add(int64(len(into)))
		for n := range into {
			into[n] = float32(window.Min.X + n%window.Dx() + 1000*(window.Min.Y+n/window.Dx()))
		}
		return nil
	}
}

func TestCacheDecodesOnceAndKeepsItsLimit(t *testing.T) {
	size := image.Pt(500, 400)
	for _, limit := range []int{defaultCacheBytes, 200_000} {
		var decoded atomic.Int64
		blocks := newCache(limit)
		read := blocks.through(numbered(&decoded), size, image.Pt(128, 128))
		var readers sync.WaitGroup
		for seed := range uint64(8) {
			readers.Go(func() {
				random := rand.New(rand.NewPCG(seed, 0))
				for range 30 {
					window := image.Rect(random.IntN(501), random.IntN(401), random.IntN(501), random.IntN(401))
					got := make([]float32, window.Dx()*window.Dy())
					err := read(window, got)
					for n, v := range got {
						if x, y := window.Min.X+n%window.Dx(), window.Min.Y+n/window.Dx(); err != nil || v != float32(x+1000*y) {
							t.Errorf("sample %d,%d is %g: %v", x, y, v, err)
							return
						}
					}
				}
			})
		}
		readers.Wait()
		if once := decoded.Load() <= int64(size.X*size.Y); once != (limit == defaultCacheBytes) || blocks.bytes > limit {
			t.Errorf("a cache of %d bytes holds %d and decoded %d samples", limit, blocks.bytes, decoded.Load())
		}
	}
}

func TestCacheForgetsFailures(t *testing.T) {
	failure := errors.New("the disk is away")
	read := newCache(1<<20).through(func(image.Rectangle, []float32) error { return failure }, image.Pt(9, 9), image.Pt(4, 4))
	for range 2 {
		if err := read(image.Rect(0, 0, 1, 1), make([]float32, 1)); !errors.Is(err, failure) {
			t.Errorf("got %v, want %v", err, failure)
		}
		failure = nil
	}
}
