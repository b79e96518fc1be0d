package shaders_test

import (
	"math"
	"slices"
	"testing"

	"github.com/firn/firn/internal/gpu"
	"github.com/firn/firn/internal/gpu/gputest"
	"github.com/firn/firn/shaders"
)

const side, drawsPerPixel = 256, 4

func draw(t *testing.T, seed, frame, stream uint32) []float32 {
	t.Helper()
	d := gputest.Device(t)
	scope := d.Scope("test")
	defer scope.Free()
	pipeline := scope.Compute(shaders.Load("lib/random_probe.comp"))
	out := scope.Readback("draws", 4*drawsPerPixel*side*side)
	gputest.Run(t, d, func(f *gpu.Frame) {
		f.Compute(pipeline, gpu.Write(out)).Push(gpu.SliceBytes([]uint32{seed, frame, stream})).Over(side, side)
	})
	return slices.Clone(gpu.View[float32](out))
}

// dependence is the chi-square statistic of the pairs (a[i], b[i]) over the
// unit square, in standard deviations from that of independent uniform numbers.
func dependence(a, b []float32) float64 {
	const bins = 32
	var counts [bins * bins]float64
	n := min(len(a), len(b))
	for i := range n {
		counts[int(a[i]*bins)*bins+int(b[i]*bins)]++
	}
	expected, freedom := float64(n)/(bins*bins), float64(bins*bins-1)
	var chiSquare float64
	for _, count := range counts {
		chiSquare += (count - expected) * (count - expected) / expected
	}
	return math.Abs(chiSquare-freedom) / math.Sqrt(2*freedom)
}

func TestRandomNumbersAreUniformAndIndependent(t *testing.T) {
	base := draw(t, 0, 0, 0)
	if low, high := slices.Min(base), slices.Max(base); low < 0 || high >= 1 {
		t.Fatalf("numbers run from %g to %g", low, high)
	}
	for name, other := range map[string][]float32{
		"draw":   base[1:],
		"column": base[drawsPerPixel:],
		"row":    base[drawsPerPixel*side:],
		"seed":   draw(t, 1, 0, 0),
		"frame":  draw(t, 0, 1, 0),
		"stream": draw(t, 0, 0, 1),
	} {
		if deviations := dependence(base, other); deviations > 4 {
			t.Errorf("a number depends on that of the next %s, by %.1f standard deviations", name, deviations)
		}
	}
	if again := draw(t, 0, 0, 0); !slices.Equal(again, base) || dependence(base, again) < 4 {
		t.Error("the same inputs gave other numbers, or the statistic missed that they are the same")
	}
}
