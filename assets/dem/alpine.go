package dem

import (
	"math"

	"github.com/firn/firn/internal/heightmap"
)

// Alpine returns a mountain range, size metres square, with a level valley floor
// around the origin. A size of 0 means [DefaultSize].
func Alpine(seed uint64, size float64) Source {
	if size == 0 {
		size = DefaultSize
	}
	side := heightmap.Clamp(int(size/12.5), 16, 1280)
	return Function(side, side, size/float64(side), func(x, z float64) float64 {
		n := float64(heightmap.Fractal(float32(x/3000), float32(z/3000), 6, uint32(seed)))
		away := math.Hypot(x, max(0, math.Abs(z)-1200))
		return 1400 + heightmap.Smoothstep(300, 3000, away)*(1500-1200*math.Abs(n))
	})
}
