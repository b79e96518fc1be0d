package bodies

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/firn/firn/internal/mesh"
	"github.com/firn/firn/shaders/layout"
)

// A box is as a tree's nodes have it: counted from the tree's anchor, and padded by more than
// a float32 loses at that distance. Boxes only cull: the bodies themselves are placed exactly.
type box struct{ low, high mgl32.Vec3 }

// padding is that of a box which lies within a distance of the anchor, summed over the axes.
func padding(distance float64) float64 { return 4*layout.PlaceUnit + 2e-6*distance }

func boxFrom(anchor vec, b mesh.Box) (narrow box) {
	var distance float64
	for axis := range anchor {
		distance += max(math.Abs(b.Min[axis]-anchor[axis]), math.Abs(b.Max[axis]-anchor[axis]))
	}
	for axis := range anchor {
		narrow.set(axis, b.Min[axis]-anchor[axis], b.Max[axis]-anchor[axis], padding(distance))
	}
	return narrow
}

func (b *box) set(axis int, from, to, pad float64) {
	b.low[axis], b.high[axis] = float32(from-pad), float32(to+pad)
}

// join makes b the box around two others.
func (b *box) join(p, q *box) {
	for axis := range b.low {
		b.low[axis], b.high[axis] = min(p.low[axis], q.low[axis]), max(p.high[axis], q.high[axis])
	}
}

func (b *box) wide() (w mesh.Box) {
	for axis := range b.low {
		w.Min[axis], w.Max[axis] = float64(b.low[axis]), float64(b.high[axis])
	}
	return w
}
