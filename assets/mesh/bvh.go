// Package mesh builds the bounding volume hierarchies that rays are traced through.
package mesh

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

// MaxDepth bounds the number of nodes from a root to a leaf, both included, so a traversal
// stack of this size never overflows.
const MaxDepth = 24

// bins is the number of candidate slabs per axis in the surface area heuristic.
const bins = 16

// Box is an axis-aligned box.
type Box struct{ Min, Max mgl64.Vec3 }

var emptyBox = Box{
	Min: mgl64.Vec3{math.Inf(1), math.Inf(1), math.Inf(1)},
	Max: mgl64.Vec3{math.Inf(-1), math.Inf(-1), math.Inf(-1)},
}

// Union returns the smallest box around b and other.
func (b Box) Union(other Box) Box {
	for axis := range 3 {
		b.Min[axis] = min(b.Min[axis], other.Min[axis])
		b.Max[axis] = max(b.Max[axis], other.Max[axis])
	}
	return b
}

func (b Box) halfArea() float64 {
	d := b.Max.Sub(b.Min)
	return d[0]*d[1] + d[1]*d[2] + d[2]*d[0]
}

func (b Box) centre() mgl64.Vec3 { return b.Min.Add(b.Max).Mul(0.5) }

// Node is a leaf that holds Order[First:First+Count] or, if Count is 0, an inner node whose
// children are Nodes[First] and Nodes[First+1].
type Node struct {
	Box
	First, Count int32
}

// BVH is a binary tree over a list of boxes. Its root is Nodes[0], and children follow their
// parents. A tree over no boxes has no nodes.
type BVH struct {
	Nodes []Node
	Order []int32 // indices of the boxes, in the order of the leaves
}

// BuildBVH builds a tree by the binned surface area heuristic. A leaf has at most leafSize
// boxes, unless there are too many for MaxDepth. The same boxes always give the same tree.
func BuildBVH(boxes []Box, leafSize int) BVH {
	if len(boxes) == 0 {
		return BVH{}
	}
	b := builder{boxes: boxes, leafSize: max(leafSize, 1)}
	b.Order = make([]int32, len(boxes))
	for i := range b.Order {
		b.Order[i] = int32(i)
	}
	b.Nodes = make([]Node, 1, 2*len(boxes))
	b.build(0, 0, len(boxes), 1)
	return b.BVH
}

type builder struct {
	BVH
	boxes    []Box
	leafSize int
}

func (b *builder) build(node, first, count, depth int) {
	items := b.Order[first : first+count]
	bounds, centres := emptyBox, emptyBox
	for _, i := range items {
		c := b.boxes[i].centre()
		bounds, centres = bounds.Union(b.boxes[i]), centres.Union(Box{c, c})
	}
	if count <= b.leafSize || depth == MaxDepth {
		b.Nodes[node] = Node{Box: bounds, First: int32(first), Count: int32(count)}
		return
	}
	// The heuristic may split off one box at a time, so it is used only while halving
	// could still reach full leaves in the depth that is left.
	left := 0
	if halvings := bits.Len(uint((count - 1) / b.leafSize)); depth+halvings < MaxDepth {
		left = b.splitByArea(items, centres)
	}
	if left == 0 {
		left = b.splitInHalf(items, centres)
	}
	children := len(b.Nodes)
	b.Nodes = append(b.Nodes, Node{}, Node{})
	b.Nodes[node] = Node{Box: bounds, First: int32(children)}
	b.build(children, first, left, depth+1)
	b.build(children+1, first+left, count-left, depth+1)
}

// splitByArea moves the left child's items to the front and returns their number, or 0 if no
// plane separates the centres.
func (b *builder) splitByArea(items []int32, centres Box) int {
	binOf := func(item int32, axis int) int {
		share := (b.boxes[item].centre()[axis] - centres.Min[axis]) / (centres.Max[axis] - centres.Min[axis])
		return min(max(int(share*bins), 0), bins-1)
	}
	bestCost, bestAxis, bestBin := math.Inf(1), 0, 0
	for axis := range 3 {
		if centres.Max[axis] <= centres.Min[axis] {
			continue
		}
		var bounds [bins]Box
		var counts [bins]int
		for i := range bounds {
			bounds[i] = emptyBox
		}
		for _, item := range items {
			i := binOf(item, axis)
			bounds[i] = bounds[i].Union(b.boxes[item])
			counts[i]++
		}
		// The first and last bins each hold a centre, so neither side is ever empty.
		var rightCost [bins]float64
		side, n := emptyBox, 0
		for i := bins - 1; i > 0; i-- {
			side, n = side.Union(bounds[i]), n+counts[i]
			rightCost[i] = side.halfArea() * float64(n)
		}
		side, n = emptyBox, 0
		for i := 1; i < bins; i++ {
			side, n = side.Union(bounds[i-1]), n+counts[i-1]
			if cost := side.halfArea()*float64(n) + rightCost[i]; cost < bestCost {
				bestCost, bestAxis, bestBin = cost, axis, i
			}
		}
	}
	if bestBin == 0 {
		return 0
	}
	left := 0
	for i, item := range items {
		if binOf(item, bestAxis) < bestBin {
			items[i], items[left] = items[left], item
			left++
		}
	}
	return left
}

// splitInHalf sorts items along the axis on which their centres spread most.
func (b *builder) splitInHalf(items []int32, centres Box) int {
	spread := centres.Max.Sub(centres.Min)
	axis := 0
	for i := range spread {
		if spread[i] > spread[axis] {
			axis = i
		}
	}
	slices.SortStableFunc(items, func(i, j int32) int {
		return cmp.Compare(b.boxes[i].centre()[axis], b.boxes[j].centre()[axis])
	})
	return len(items) / 2
}
