package field

import (
	"math"

	"github.com/firn/firn/internal/calc"
	"github.com/firn/firn/internal/heightmap"
	"github.com/firn/firn/internal/parallel"
)

// allWhole reports whether the heights are whole metres, as they are in a file
// of floats that was converted from integers.
func allWhole(m heightmap.Map) bool {
	for _, v := range m.V {
		if v := float64(v); v != math.Floor(v) && !math.IsNaN(v) {
			return false
		}
	}
	return true
}

// removeTerraces returns a smooth surface that rounds to m: no sample moves by
// more than half a step.
func removeTerraces(m heightmap.Map, step float32) heightmap.Map {
	return smoothWithin(m, step, func(heightmap.Map, int, int) float32 { return step / 2 })
}

// smoothWithin smooths m as far as the slack of each sample allows. A terrace can
// be hundreds of samples wide, so the answer for half the resolution is the first
// guess.
func smoothWithin(m heightmap.Map, step float32, slack func(guess heightmap.Map, i, j int) float32) heightmap.Map {
	const coarsest = 4 // samples a side
	smooth, limit := heightmap.New(m.W, m.H), heightmap.New(m.W, m.H)
	if max(m.W, m.H) > coarsest {
		half := smoothWithin(heightmap.HalveSharp.Apply(m, heightmap.Extend), step, func(guess heightmap.Map, i, j int) float32 {
			// A mean over several terraces is nearly exact. One within a terrace is not.
			di, dj := guess.Gradient(i, j)
			return step * calc.Mix(0.5, 0.08, calc.Smoothstep(0, 0.9*step, calc.Sqrt(di*di+dj*dj)))
		})
		heightmap.Double.Into(smooth, half, heightmap.Extend)
	} else {
		copy(smooth.V, m.V)
	}
	parallel.Rows(m.H, func(j int) {
		row := limit.Row(j)
		for i := range row {
			row[i] = slack(smooth, i, j)
		}
	})
	return fairWithin(smooth, m, limit, parallel.Rows, heightmap.Fair.Into)
}

// fairPasses each carry a sample's influence two samples further.
const fairPasses = 4

// fairWithin smooths a guess, and keeps each sample within its limit of m. It overwrites the guess.
func fairWithin(smooth, m, limit heightmap.Map, rows func(int, func(j int)), fair func(out, m heightmap.Map, edge heightmap.Edge)) heightmap.Map {
	spare := heightmap.New(m.W, m.H)
	for left := fairPasses; ; left-- {
		// Early passes overshoot, since the filter then spreads and weakens each push.
		push := float32(1.9)
		if left < 2 {
			push = 1
		}
		rows(m.H, func(j int) {
			row, room := smooth.Row(j), limit.Row(j)
			for i, v := range m.Row(j) {
				row[i] = calc.Mix(row[i], calc.Clamp(row[i], v-room[i], v+room[i]), push)
			}
		})
		if left == 0 {
			return smooth
		}
		fair(spare, smooth, heightmap.Extend)
		smooth, spare = spare, smooth
	}
}
