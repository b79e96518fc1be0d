package field

import (
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/internal/calc"
)

const (
	// maxPads caps the pads of a field.
	maxPads = 1 << 16
	// MaxPadsNearby caps those that reach into any square of side PadNeighbourhood.
	MaxPadsNearby = 1024
	// PadNeighbourhood is in metres. It holds the widest tile that shows pads.
	PadNeighbourhood = 576
	// PadGrip is how much a pad outweighs the ground inside its rectangle.
	PadGrip = 1 << 24

	// maxPadReach caps the distance from a pad's centre to the end of its blend, in metres.
	maxPadReach = 500
	// leastPadShift files pads in squares of 64 m or more.
	leastPadShift = 6
)

// A Pad is a rectangle of level ground, whatever the spacing of the elevation samples.
//
// With s = smoothstep(0, Blend, distance from the rectangle), a pad has the weight
// (1-s)/(s+1/PadGrip) beside the ground's 1, and the elevation is the weighted mean. So one pad
// blends by s, and a pad stays level where another's blend runs over it.
type Pad struct {
	Centre mgl64.Vec2 // x, z
	Axis   mgl64.Vec2 // unit, along Half[0]
	Half   mgl64.Vec2 // m
	Blend  float64    // m; above 0
	Height float64    // elevation
}

// Reach returns how far the pad and its blend extend from its centre, along X and Z.
func (p *Pad) Reach() mgl64.Vec2 {
	cos, sin := math.Abs(p.Axis[0]), math.Abs(p.Axis[1])
	return mgl64.Vec2{cos*p.Half[0] + sin*p.Half[1] + p.Blend, sin*p.Half[0] + cos*p.Half[1] + p.Blend}
}

func (p *Pad) weight(x, z float64) float64 {
	x, z = x-p.Centre[0], z-p.Centre[1]
	u := max(math.Abs(x*p.Axis[0]+z*p.Axis[1])-p.Half[0], 0)
	v := max(math.Abs(z*p.Axis[0]-x*p.Axis[1])-p.Half[1], 0)
	s := calc.Smoothstep(0, p.Blend, math.Sqrt(u*u+v*v))
	return (1 - s) / (s + 1.0/PadGrip)
}

// A PadError says which pad a field cannot take.
type PadError struct {
	Index int
	Cause string
}

// Error returns the cause and its remedy.
func (e *PadError) Error() string { return e.Cause }

// padIndex finds pads by place.
type padIndex struct {
	list            []Pad
	index           *index
	lowest, highest float64 // elevations
}

// squares calls visit for each square of a lattice that a box touches.
func squares(lo, hi mgl64.Vec2, side float64, visit func(square [2]int32)) {
	for z := math.Floor(lo[1] / side); z <= hi[1]/side; z++ {
		for x := math.Floor(lo[0] / side); x <= hi[0]/side; x++ {
			visit([2]int32{int32(x), int32(z)})
		}
	}
}

// WithPads returns the same ground and snow, levelled by pads in place of any that it had. It
// keeps the slice. An error is a *PadError.
func (f *Field) WithPads(pads []Pad) (*Field, error) {
	other := *f
	other.pads = padIndex{}
	if len(pads) == 0 {
		return &other, nil
	}
	set := padIndex{list: pads, lowest: math.Inf(1), highest: math.Inf(-1)}
	crowd := map[[2]int32]int{} // by the first of 2×2 squares, which hold any one square
	for i := range pads {
		p := &pads[i]
		reach := p.Reach()
		lo, hi, most := p.Centre.Sub(reach), p.Centre.Add(reach), 0
		switch {
		case i == maxPads:
			return nil, &PadError{i, fmt.Sprintf("a scene levels the ground in at most %d places; level fewer", maxPads)}
		case !(max(reach[0], reach[1]) <= maxPadReach):
			return nil, &PadError{i, fmt.Sprintf("at most %d m of ground can be levelled in one piece; make it smaller", 2*maxPadReach)}
		case !(math.Abs(p.Height) < math.MaxInt16/2):
			return nil, &PadError{i, fmt.Sprintf("the ground cannot be levelled at %.0f m; give an elevation on the terrain", p.Height)}
		}
		squares(lo.Sub(mgl64.Vec2{PadNeighbourhood, PadNeighbourhood}), hi, PadNeighbourhood, func(s [2]int32) {
			crowd[s]++
			most = max(most, crowd[s])
		})
		if most > MaxPadsNearby {
			return nil, &PadError{i, fmt.Sprintf("the ground can be levelled in at most %d places within a square of %d m; level fewer here",
				MaxPadsNearby, 2*PadNeighbourhood)}
		}
		set.lowest, set.highest = min(set.lowest, p.Height), max(set.highest, p.Height)
	}
	set.index = newIndex(len(pads), leastPadShift, maxPads, func(i int) (mgl64.Vec2, float64) {
		return pads[i].Centre, max(pads[i].Reach().Elem())
	})
	other.pads = set
	return &other, nil
}

// Pads returns the field's pads, which must not be changed.
func (f *Field) Pads() []Pad { return f.pads.list }

// PadsIn returns the indices of the pads that reach into a box of x and z, in rising order. It
// reuses the memory of into.
func (f *Field) PadsIn(lo, hi mgl64.Vec2, into []int32) []int32 {
	into = into[:0]
	f.pads.index.each(lo, hi, func(i int) {
		centre, reach := f.pads.list[i].Centre, f.pads.list[i].Reach()
		if centre[0]+reach[0] >= lo[0] && centre[0]-reach[0] <= hi[0] && centre[1]+reach[1] >= lo[1] && centre[1]-reach[1] <= hi[1] {
			into = append(into, int32(i))
		}
	})
	slices.Sort(into)
	return into
}

// level returns the elevation at a point where the samples give y.
func (set *padIndex) level(x, z, y float64) float64 {
	pull, total := 0.0, 1.0
	set.index.each(mgl64.Vec2{x, z}, mgl64.Vec2{x, z}, func(i int) {
		weight := set.list[i].weight(x, z)
		pull, total = pull+weight*(set.list[i].Height-y), total+weight
	})
	return y + pull/total
}
