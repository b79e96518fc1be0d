package scatter

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// A Plot is a piece of ground: a rectangle on the map, grown by Radius all round.
type Plot struct {
	Centre mgl64.Vec2 // x, z
	Axis   mgl64.Vec2 // unit, along Half[0]
	Half   mgl64.Vec2
	Radius float64
}

// Strip returns the plot of a given width along a line, with round ends.
func Strip(from, to mgl64.Vec2, width float64) Plot {
	p := Plot{Centre: from.Add(to).Mul(0.5), Axis: mgl64.Vec2{1, 0}, Radius: width / 2}
	if length := to.Sub(from).Len(); length > 0 {
		p.Axis, p.Half[0] = to.Sub(from).Mul(1/length), length/2
	}
	return p
}

// reach returns how far the plot extends from its centre in a unit direction.
func (p *Plot) reach(x, z float64) float64 {
	return math.Abs(x*p.Axis[0]+z*p.Axis[1])*p.Half[0] + math.Abs(z*p.Axis[0]-x*p.Axis[1])*p.Half[1] + p.Radius
}

// near reports whether no side of either plot has a gap of margin between them.
func (p *Plot) near(q *Plot, margin float64) bool {
	east, south := q.Centre[0]-p.Centre[0], q.Centre[1]-p.Centre[1]
	nearAlong := func(x, z float64) bool { return math.Abs(east*x+south*z)-p.reach(x, z)-q.reach(x, z) < margin }
	return nearAlong(p.Axis[0], p.Axis[1]) && nearAlong(-p.Axis[1], p.Axis[0]) &&
		nearAlong(q.Axis[0], q.Axis[1]) && nearAlong(-q.Axis[1], q.Axis[0])
}

const (
	obstacleCell = 32   // m
	mostCells    = 4096 // that one plot is filed under
)

// Obstacles is the ground that is taken. The zero value is empty.
type Obstacles struct {
	plots []Plot
	cells map[[2]int32][]int32
	vast  []int32 // those that span too many cells
}

// cellsOf returns the first and last cell that a plot touches once grown by a margin, and
// whether they are few enough to visit.
func cellsOf(p *Plot, margin float64) (first, last [2]int32, few bool) {
	for axis, reach := range [...]float64{p.reach(1, 0) + margin, p.reach(0, 1) + margin} {
		first[axis] = int32(math.Floor((p.Centre[axis] - reach) / obstacleCell))
		last[axis] = int32(math.Floor((p.Centre[axis] + reach) / obstacleCell))
	}
	return first, last, int64(last[0]-first[0]+1)*int64(last[1]-first[1]+1) <= mostCells
}

// Add takes plots.
func (o *Obstacles) Add(plots ...Plot) {
	for _, p := range plots {
		o.add(p)
	}
}

func (o *Obstacles) add(p Plot) {
	index := int32(len(o.plots))
	o.plots = append(o.plots, p)
	first, last, few := cellsOf(&p, 0)
	if !few {
		o.vast = append(o.vast, index)
		return
	}
	if o.cells == nil {
		o.cells = map[[2]int32][]int32{}
	}
	for z := first[1]; z <= last[1]; z++ {
		for x := first[0]; x <= last[0]; x++ {
			o.cells[[2]int32{x, z}] = append(o.cells[[2]int32{x, z}], index)
		}
	}
}

// Free reports whether a plot is at least margin from all that is taken.
func (o *Obstacles) Free(p Plot, margin float64) bool {
	anyNear := func(indices []int32) bool {
		for _, i := range indices {
			if o.plots[i].near(&p, margin) {
				return true
			}
		}
		return false
	}
	first, last, few := cellsOf(&p, margin)
	if !few {
		for _, indices := range o.cells {
			if anyNear(indices) {
				return false
			}
		}
	}
	for z := first[1]; few && z <= last[1]; z++ {
		for x := first[0]; x <= last[0]; x++ {
			if anyNear(o.cells[[2]int32{x, z}]) {
				return false
			}
		}
	}
	return !anyNear(o.vast)
}
