package dem

import (
	"math"
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/firn/firn/internal/calc"
	"github.com/firn/firn/internal/heightmap"
)

const (
	alpineFloor = 1400 // elevation of the valley at the origin, in metres
	alpinePeak  = 1985 // height of the highest peak above it
	// alpineCell is the distance between samples until maxAlpineSide is reached. It is
	// close enough to 16 m for tiles of that cell to draw every sample.
	alpineCell = 13.9

	maxAlpineSide = 2048
	// Widths in metres. A range below the first is a scale model, since mountains
	// of full size do not fit. One above the second is stretched, since its
	// samples would be too far apart for the valleys.
	minPlanSize, maxPlanSize = 12000, 40000
)

// Alpine returns an eroded mountain range, size metres square. A size of 0 means
// [DefaultSize]. For every seed a glacial valley runs north and south through the
// origin, with a gentle floor at about 1,400 m that is at least 500 m wide and
// 900 m long, and looks north to the highest peak.
func Alpine(seed uint64, size float64) Source {
	if size == 0 {
		size = DefaultSize
	}
	const multiple = 1 << len(erosionRounds)
	side := multiple * calc.Clamp(int(math.Round(min(size, 1e9)/alpineCell/multiple)), 4, maxAlpineSide/multiple)
	return &generated{side, side, size / float64(side), sync.OnceValue(func() heightmap.Map {
		planSize := calc.Clamp(size, minPlanSize, maxPlanSize)
		scale := float32(min(1, size/planSize))
		p := newPlan(seed, float32(planSize), mgl32.Vec2{290 / scale, 490 / scale})
		heights := p.erode(side / 2).sculpt()
		for n, y := range heights.V {
			heights.V[n] = alpineFloor + y*scale
		}
		return heights
	})}
}
