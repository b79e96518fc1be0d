package field

import (
	"math"

	"github.com/firn/firn/internal/heightmap"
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
// more than half a step. A terrace can be hundreds of samples wide, so the
// answer for half the resolution is the first guess.
func removeTerraces(m heightmap.Map, step float32) heightmap.Map {
	const (
		coarsest = 16 // samples a side
		passes   = 4
	)
	smooth, spare := heightmap.New(m.W, m.H), heightmap.New(m.W, m.H)
	if max(m.W, m.H) > coarsest {
		// A mean of many samples is known better than any one of them.
		half := removeTerraces(heightmap.HalveSharp.Apply(m, heightmap.Extend), step*0.7)
		heightmap.Double.Into(smooth, half, heightmap.Extend)
	} else {
		copy(smooth.V, m.V)
	}
	for pass := 0; ; pass++ {
		heightmap.Rows(m.H, func(j int) {
			row := smooth.Row(j)
			for i, v := range m.Row(j) {
				row[i] = heightmap.Clamp(row[i], v-step/2, v+step/2)
			}
		})
		if pass == passes {
			return smooth
		}
		heightmap.Fair.Into(spare, smooth, heightmap.Extend)
		smooth, spare = spare, smooth
	}
}
