package bench

import (
	"math"
	"slices"
)

// Timing sums up one time over all measured frames, in ms.
type Timing struct {
	P50 float64 `json:"p50"`
	P95 float64 `json:"p95"`
	P99 float64 `json:"p99"`
	Max float64 `json:"max"`
}

func timingOf(ms []float64) Timing {
	sorted := slices.Sorted(slices.Values(ms))
	return Timing{percentile(sorted, 50), percentile(sorted, 95), percentile(sorted, 99), percentile(sorted, 100)}
}

// percentile goes by nearest rank, so each figure is a time that some frame took.
func percentile(sorted []float64, percent float64) float64 {
	if len(sorted) == 0 {
		return 0
	}
	return sorted[int(math.Ceil(percent*float64(len(sorted))/100))-1]
}

// neighbourhood is the number of frames, itself among them, that a frame is compared with.
const neighbourhood = 31

// stutter returns the p99 of each frame's time over the median of the frames nearest to it.
// A slow change of load leaves it near 1, and a hitch does not.
func stutter(ms []float64) float64 {
	width := min(neighbourhood, len(ms))
	var ratios []float64
	for i, t := range ms {
		first := min(max(i-width/2, 0), len(ms)-width)
		if median := timingOf(ms[first : first+width]).P50; median > 0 {
			ratios = append(ratios, t/median)
		}
	}
	return timingOf(ratios).P99
}
