package scene

import (
	"sort"

	"github.com/go-gl/mathgl/mgl64"
)

// trace is a line as on a map. No two points in a row are the same.
type trace struct {
	points []mgl64.Vec2
	starts []float64 // m to each point
}

func (tr *trace) add(p mgl64.Vec2) {
	along := 0.0
	if n := len(tr.points); n > 0 {
		if along = tr.length() + p.Sub(tr.points[n-1]).Len(); along-tr.length() < 1e-6 {
			return
		}
	}
	tr.points, tr.starts = append(tr.points, p), append(tr.starts, along)
}

func (tr *trace) length() float64 { return tr.starts[len(tr.starts)-1] }

// heading returns the direction of a leg, or of the nearer end leg. A single point heads north.
func (tr *trace) heading(leg int) mgl64.Vec2 {
	if len(tr.points) < 2 {
		return mgl64.Vec2{0, -1}
	}
	leg = min(max(leg, 0), len(tr.points)-2)
	return tr.points[leg+1].Sub(tr.points[leg]).Normalize()
}

func (tr *trace) at(along float64) (p, heading mgl64.Vec2) {
	leg := max(0, sort.SearchFloat64s(tr.starts, along+1e-9)-1)
	heading = tr.heading(leg)
	return tr.points[leg].Add(heading.Mul(along - tr.starts[leg])), heading
}

// beside returns the part between two distances, moved to its right, with mitred corners.
func (tr *trace) beside(from, to, offset float64) *trace {
	part := new(trace)
	end := func(along float64) {
		p, heading := tr.at(along)
		part.add(p.Add(rightOf(heading).Mul(offset)))
	}
	end(from)
	for i, along := range tr.starts {
		if along > from && along < to {
			before, after := tr.heading(i-1), tr.heading(i)
			const bluntest = 0.25 // keeps the mitre of a hairpin within reach
			part.add(tr.points[i].Add(rightOf(before.Add(after)).Mul(offset / max(1+before.Dot(after), bluntest))))
		}
	}
	end(to)
	return part
}

func rightOf(heading mgl64.Vec2) mgl64.Vec2 { return mgl64.Vec2{-heading[1], heading[0]} }
