package edit

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// Marks are kept in whole numbers, so a save holds them exactly.
const (
	// Unit is the step of places and sizes, in metres.
	Unit      = 1.0 / (1 << unitShift)
	unitShift = 12
	// tick is the step of times, in seconds. An int32 of them lasts a year.
	tick = 1.0 / 64
	// cellShift makes units of the finest level's cells.
	cellShift = unitShift - 5
)

func units(metres float64) int32 { return int32(math.Round(metres / Unit)) }

func ticks(seconds float64) int32 {
	return int32(mgl64.Clamp(math.Floor(seconds/tick), -math.MaxInt32, math.MaxInt32))
}

func cellSize(level int) float64 { return Unit * float64(int(1)<<(cellShift+level)) }

// A point is in units, or names a square of some lattice.
type point struct{ x, z int32 }

func pointAt(p mgl64.Vec2) point { return point{units(p[0]), units(p[1])} }

func (p point) metres() mgl64.Vec2 { return mgl64.Vec2{float64(p.x) * Unit, float64(p.z) * Unit} }

func (p point) square(shift int) point { return point{p.x >> shift, p.z >> shift} }

func (p point) compare(q point) int { return cmp.Or(cmp.Compare(p.z, q.z), cmp.Compare(p.x, q.x)) }

// A box is in units, and includes its edges.
type box struct{ lo, hi point }

// nowhere meets no box, and joins any without changing it.
var nowhere = box{point{math.MaxInt32, math.MaxInt32}, point{math.MinInt32, math.MinInt32}}

func boxOf(lo, hi mgl64.Vec2) box {
	const limit = 1.5 * MaxDistance / Unit
	whole := func(v float64) int32 { return int32(mgl64.Clamp(math.Floor(v/Unit), -limit, limit)) }
	return box{point{whole(lo[0]), whole(lo[1])}, point{whole(hi[0]) + 1, whole(hi[1]) + 1}}
}

func (b box) grown(by int32) box {
	return box{point{b.lo.x - by, b.lo.z - by}, point{b.hi.x + by, b.hi.z + by}}
}

func (b box) join(c box) box {
	return box{point{min(b.lo.x, c.lo.x), min(b.lo.z, c.lo.z)}, point{max(b.hi.x, c.hi.x), max(b.hi.z, c.hi.z)}}
}

func (b box) meet(c box) box {
	return box{point{max(b.lo.x, c.lo.x), max(b.lo.z, c.lo.z)}, point{min(b.hi.x, c.hi.x), min(b.hi.z, c.hi.z)}}
}

func (b box) empty() bool { return b.lo.x > b.hi.x || b.lo.z > b.hi.z }

// squares lists those of a lattice that the box touches.
func (b box) squares(shift int, visit func(point)) {
	if b.empty() {
		return
	}
	lo, hi := b.lo.square(shift), b.hi.square(shift)
	for z := lo.z; z <= hi.z; z++ {
		for x := lo.x; x <= hi.x; x++ {
			visit(point{x, z})
		}
	}
}
