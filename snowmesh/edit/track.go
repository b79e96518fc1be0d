package edit

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/internal/geo"
)

// A Gait is a way of getting over the snow.
type Gait uint8

// The gaits.
const (
	Boots Gait = iota
	Runners
	Dragging // leaves a trough
)

// A Pose is where a traveller is, and when. One that holds a NaN is off the snow, and leaves no print.
type Pose struct {
	At      mgl64.Vec2 // x and z
	Heading float64    // degrees clockwise from north
	Time    float64    // seconds
}

// A Way gives the pose of a traveller who has covered a distance, in metres.
type Way interface {
	At(distance float64) Pose
}

// WayFunc makes a [Way] of a function.
type WayFunc func(distance float64) Pose

// At calls f.
func (f WayFunc) At(distance float64) Pose { return f(distance) }

// A Track is what one traveller leaves.
type Track struct {
	Gait Gait
	// Size is 1 for an adult, for a sled 0.55 m wide, or for a trough 1 m wide, and 0 means 1. It
	// is kept between 0.25 and 3, or for a trough between 0.05 and 16.
	Size float64
	Way  Way
}

// These match the bodies that are drawn, in metres at size 1.
const (
	step        = 0.666 // from one boot to the other
	footAhead   = 0.39  // of the hips, as it lands
	footAside   = 0.105
	runnerStep  = 0.5
	troughWidth = 0.125

	leastSize, mostSize = 0.25, 3
)

// Lay adds the prints that a traveller makes after one distance, and up to another. The store ends
// up the same however a journey is cut into calls, in whatever order they come, and if some are
// repeated. The way is asked about no distance beyond to, or further before from than half the
// size, or a trough's width. One call lays at most [MaxPrints] steps, the last.
func (s *Store) Lay(t Track, from, to float64) {
	if !(t.Size > 0) {
		t.Size = 1
	}
	size := mgl64.Clamp(t.Size, leastSize, mostSize)
	kind, pace, phase := LeftBoot, step*size, 0.5
	switch t.Gait {
	case Runners:
		kind, pace, phase = RunnerPair, runnerStep*size, 1
	case Dragging:
		pace = mgl64.Clamp(t.Size, MinWidth, troughWidth*(1<<lastTier))
		kind, size, phase = Trough, pace/troughWidth, 1
	}
	const countable = 1 << 52
	last := math.Floor(to/pace - phase)
	for n := max(math.Floor(from/pace-phase)+1, 0, last-MaxPrints); n <= last && last < countable; n++ {
		pose := t.Way.At((n + phase) * pace)
		if kind == LeftBoot {
			s.tread(pose, size, int64(n))
		} else {
			s.slide(kind, t.Way.At(n*pace), pose, size, pace)
		}
	}
}

// tread puts down the boot of a step. No two land quite alike.
func (s *Store) tread(p Pose, size float64, n int64) {
	const toesOut = 7 // degrees
	kind, side := LeftBoot, -1.0
	if n%2 == 1 {
		kind, side = RightBoot, 1
	}
	luck := func(i int32) float64 { return lattice(int32(n), i) }
	sin, cos := math.Sincos(mgl64.DegToRad(p.Heading))
	ahead, aside := size*(footAhead+0.03*luck(0)), size*(side*footAside+0.018*luck(1))
	p.At = p.At.Add(mgl64.Vec2{sin*ahead + cos*aside, sin*aside - cos*ahead})
	p.Heading += side*toesOut + 4*luck(2)
	s.press(kind, p, size)
}

// slide joins two poses with prints that are a pace long. The outside of a bend is longer, and a jump leaves none.
func (s *Store) slide(kind Kind, from, to Pose, size, pace float64) {
	const stretch, mostPieces = 1.05, 8
	way := to.At.Sub(from.At)
	pieces := math.Ceil(way.Len() / (stretch * pace))
	to.Heading = geo.Heading(way)
	for n := 0.5; n < pieces && pieces <= mostPieces; n++ {
		to.At = from.At.Add(way.Mul(n / pieces))
		s.press(kind, to, size)
	}
}

func (s *Store) press(kind Kind, p Pose, size float64) {
	turns := p.Heading/360 - math.Floor(p.Heading/360)
	if outlying(p.At) || math.IsNaN(turns) || math.IsNaN(p.Time) {
		return
	}
	tier := 0
	for ; kind == Trough && size >= 2; size /= 2 {
		tier++
	}
	const within = 1<<printShift - 1
	at := pointAt(p.At).square(tier)
	s.stamp(place{at.square(printShift), int32(printLevel + tier)}, footprint{
		time: ticks(p.Time), x: uint16(at.x & within), z: uint16(at.z & within),
		heading: uint16(int(turns*(1<<16)+0.5) & math.MaxUint16), kind: kind, size: uint8(math.Round(size / sizeUnit)),
	})
}
