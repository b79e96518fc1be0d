package field

import (
	"math"
	"sync"

	"github.com/go-gl/mathgl/mgl64"
)

const (
	// CoarsestDriftLevel is the last level, with cells of 1 m, on which any obstacle shows.
	CoarsestDriftLevel = 5
	// MaxDriftsInTile bounds what DriftsIn gives for a box up to 66 m wide.
	MaxDriftsInTile = obstaclesPerSquare * (7*7 + 5*5 + 4*4 + 3*3 + 3*3)

	// Obstacles are filed in squares of 16 to 256 m. Those beyond obstaclesPerSquare, and those
	// that reach further than mostObstacleReach metres, leave the snow as it is.
	leastObstacleShift = 4
	obstaclesPerSquare = 64
	mostObstacleReach  = 128
)

// A Form is the way in which an obstacle shapes the snow.
type Form int32

// The forms. The zero Form leaves the snow alone.
const (
	Building Form = iota + 1 // keeps snow out, and turns the wind
	Boulder                  // is round, and turns the wind
	Fence                    // lies along its axis, and slows the wind
	Tree                     // catches the snow above a disc of radius Half[0]
)

// An Obstacle is something that stands in the snow. Lengths are in metres.
type Obstacle struct {
	Form   Form
	Centre mgl64.Vec2 // x, z
	Axis   mgl64.Vec2 // unit, along Half[0]
	Half   mgl64.Vec2
	Eaves  float64 // how far a Building's roof stands out
	Height float64
}

// Obstacles is a list that never changes. A field keeps no copy, so a forest costs it little.
type Obstacles interface {
	Len() int
	At(i int) Obstacle
}

// obstacleSet is the same under any snow and wind.
type obstacleSet struct {
	list  Obstacles
	index func() *index // made on first use
}

// WithObstacles returns the same field with obstacles, in place of any that it had, to shape its
// snow. Where they are too crowded, those that come first count.
func (f *Field) WithObstacles(list Obstacles) *Field {
	other := *f
	other.obstacles = nil
	if list != nil && list.Len() > 0 {
		other.obstacles = &obstacleSet{list, sync.OnceValue(func() *index { return indexObstacles(list) })}
	}
	return &other
}

func indexObstacles(list Obstacles) *index {
	coarsest := make([]int8, list.Len())
	ix := newIndex(list.Len(), leastObstacleShift, obstaclesPerSquare, func(i int) (mgl64.Vec2, float64) {
		o := list.At(i)
		coarsest[i] = int8(max(o.coarsest(), -1))
		if reach := o.reach(); reach <= mostObstacleReach {
			return o.Centre, reach
		}
		return o.Centre, 0
	})
	for i := range ix.entries {
		ix.entries[i].coarsest = coarsest[ix.entries[i].number]
	}
	return ix
}

// HasObstacles reports whether any obstacle may shape the snow.
func (f *Field) HasObstacles() bool { return f.obstacles != nil || f.obstaclePages != nil }

// size is the length that the obstacle's drifts are in proportion to.
func (o *Obstacle) size() float64 {
	switch o.Form {
	case Tree:
		return o.Half[0]
	case Fence:
		return min(o.Height, 3)
	}
	return min(o.Height, 1.2*(o.Half[0]+o.Half[1]), 4)
}

// coarsest is the last level on which the obstacle shows. It asks nothing of the tile, or two
// tiles could differ at their border.
func (o *Obstacle) coarsest() int {
	_, exponent := math.Frexp(o.size() * verticesPerMetre / 2) // at least two cells to its size
	if o.Form != Building {
		return min(exponent-1, CoarsestDriftLevel-1)
	}
	return min(exponent-1, CoarsestDriftLevel)
}

// reach bounds how far from its centre the obstacle shapes the snow, in any wind and on any level.
func (o *Obstacle) reach() float64 {
	size := o.size()
	switch {
	case o.Form == 0 || !(size > 0):
		return 0
	case o.Form == Tree:
		return wellReach*size + blurAt(CoarsestDriftLevel-1)
	case o.Form == Fence:
		return o.Half[0] + 6*size + 5
	}
	return 1.4*(o.Half.Len()+o.Eaves) + tailLength(size, 1) + 3
}

// A Drift is an obstacle as one level of a field shows it.
type Drift struct {
	Obstacle
	Size   float64    // that its shapes are in proportion to, in metres
	Lo, Hi mgl64.Vec2 // it changes nothing outside this box
}

// DriftsIn calls visit for each drift of a level that reaches into a box of x and z, in no set order.
func (f *Field) DriftsIn(level int, lo, hi mgl64.Vec2, visit func(Drift)) {
	if !f.HasObstacles() || level > CoarsestDriftLevel {
		return
	}
	w := f.weather(level)
	show := func(o Obstacle) {
		d := Drift{Obstacle: o, Size: o.size()}
		d.bound(&w)
		if d.Hi[0] >= lo[0] && d.Lo[0] <= hi[0] && d.Hi[1] >= lo[1] && d.Lo[1] <= hi[1] {
			visit(d)
		}
	}
	if f.obstacles != nil {
		f.obstacles.index().eachOn(level, lo, hi, func(i int) { show(f.obstacles.list.At(i)) })
	}
	for i := 0; level <= CoarsestPagedDriftLevel && i < len(f.obstaclePages); i++ {
		f.obstaclePages[i].near(level, lo, hi, show)
	}
}

// bound works out the drift's box, around discs that hold its shapes between them.
func (d *Drift) bound(w *weather) {
	var x0, z0, x1, z1 float64 // how far it reaches to each side
	hold := func(offset mgl64.Vec2, radius float64) {
		x0, z0 = max(x0, radius-offset[0]), max(z0, radius-offset[1])
		x1, z1 = max(x1, radius+offset[0]), max(z1, radius+offset[1])
	}
	across, wind := mgl64.Vec2{-d.Axis[1], d.Axis[0]}, d.turned(w.wind)
	switch d.Form {
	case Tree:
		hold(mgl64.Vec2{}, wellReach*d.Size+w.blur)
	case Fence:
		lee := across.Mul(math.Copysign(1, wind[1]))
		for _, v := range [...]float64{-max(1.4*d.Size, fenceBank) - w.blur, max(d.Size+fenceTail(d.Size, w.drifting), fenceBank) + w.blur} {
			for _, end := range [...]float64{-1, 1} {
				u := end*(d.Half[0]+fenceBlend(v, w.blur)) + fenceShear*w.drifting*wind[0]*math.Abs(wind[1])*v
				hold(d.Axis.Mul(u).Add(lee.Mul(v)), noiseMax*fenceWander)
			}
		}
	default:
		margin := d.Eaves + max(1.4*d.Size, 0.4+0.55*d.Size) + noiseMax*wallWander*d.Size + w.blur
		for _, side := range [...]mgl64.Vec2{{-1, -1}, {-1, 1}, {1, -1}, {1, 1}} {
			hold(d.Axis.Mul(side[0]*d.Half[0]).Add(across.Mul(side[1]*d.Half[1])), margin)
		}
		along, wide := d.outline(wind)
		hold(mgl64.Vec2{}, 1.2*wide+w.blur)
		hold(w.wind.Mul(along+tailLength(d.Size, w.drifting)), 0.7*wide+w.blur)
	}
	d.Lo, d.Hi = mgl64.Vec2{d.Centre[0] - x0, d.Centre[1] - z0}, mgl64.Vec2{d.Centre[0] + x1, d.Centre[1] + z1}
}
