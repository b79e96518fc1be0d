// Package mesh holds triangle models with their levels of detail, generates the built-in props,
// and builds the bounding volume hierarchies that rays are traced through.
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

const (
	// maxBins is the most candidate slabs per axis in the surface area heuristic.
	maxBins = 16
	// A node with many times this number of boxes chooses its plane from a sample of them.
	sampleSize = 64
)

// Box is an axis-aligned box.
type Box struct{ Min, Max mgl64.Vec3 }

var emptyBox = Box{
	Min: mgl64.Vec3{math.Inf(1), math.Inf(1), math.Inf(1)},
	Max: mgl64.Vec3{math.Inf(-1), math.Inf(-1), math.Inf(-1)},
}

// Union returns the smallest box around b and other.
func (b Box) Union(other Box) Box {
	b.grow(&other)
	return b
}

func (b *Box) grow(o *Box) {
	b.Min[0], b.Min[1], b.Min[2] = min(b.Min[0], o.Min[0]), min(b.Min[1], o.Min[1]), min(b.Min[2], o.Min[2])
	b.Max[0], b.Max[1], b.Max[2] = max(b.Max[0], o.Max[0]), max(b.Max[1], o.Max[1]), max(b.Max[2], o.Max[2])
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
	b := builder{boxes: boxes, items: quantize(boxes), leafSize: max(leafSize, 1)}
	b.Order = make([]int32, len(boxes))
	b.Nodes = make([]Node, 1, min(2*len(boxes), 3*len(boxes)/b.leafSize+1))
	b.build(0, 0, len(boxes), 1)
	return b.BVH
}

// cells is a box on a grid over the whole tree. Planes are chosen on the grid, because integer
// minima are several times cheaper than those of floats; the nodes' boxes are exact.
type cells struct{ x0, y0, z0, x1, y1, z1 int32 }

// gridSide leaves room for the sum of two coordinates.
const gridSide = 1 << 29

var noCells = cells{math.MaxInt32, math.MaxInt32, math.MaxInt32, 0, 0, 0}

func (c *cells) grow(o *cells) {
	c.x0, c.y0, c.z0 = min(c.x0, o.x0), min(c.y0, o.y0), min(c.z0, o.z0)
	c.x1, c.y1, c.z1 = max(c.x1, o.x1), max(c.y1, o.y1), max(c.z1, o.z1)
}

func (c *cells) halfArea() float64 {
	x, y, z := float64(c.x1-c.x0), float64(c.y1-c.y0), float64(c.z1-c.z0)
	return x*y + y*z + z*x
}

type item struct {
	cells
	centre [3]int32
	index  int32
}

func quantize(boxes []Box) []item {
	all := emptyBox
	for i := range boxes {
		all.grow(&boxes[i])
	}
	size := all.Max.Sub(all.Min)
	scale := gridSide / max(size[0], size[1], size[2], math.SmallestNonzeroFloat32)
	cell := func(p *mgl64.Vec3, axis int) int32 {
		return min(max(int32((p[axis]-all.Min[axis])*scale), 0), gridSide)
	}
	items := make([]item, len(boxes))
	for i := range boxes {
		lo, hi := &boxes[i].Min, &boxes[i].Max
		c := cells{cell(lo, 0), cell(lo, 1), cell(lo, 2), cell(hi, 0), cell(hi, 1), cell(hi, 2)}
		items[i] = item{c, [3]int32{(c.x0 + c.x1) / 2, (c.y0 + c.y1) / 2, (c.z0 + c.z1) / 2}, int32(i)}
	}
	return items
}

type builder struct {
	BVH
	boxes    []Box
	items    []item
	leafSize int
}

func (b *builder) build(node, first, count, depth int) {
	items := b.items[first : first+count]
	if count <= b.leafSize || depth == MaxDepth {
		leaf := &b.Nodes[node]
		*leaf = Node{Box: emptyBox, First: int32(first), Count: int32(count)}
		for i := range items {
			b.Order[first+i] = items[i].index
			leaf.grow(&b.boxes[items[i].index])
		}
		return
	}
	// The heuristic may split off one box at a time, so it is used only while halving
	// could still reach full leaves in the depth that is left.
	left := 0
	if halvings := bits.Len(uint((count - 1) / b.leafSize)); depth+halvings < MaxDepth {
		left = splitByArea(items)
	}
	if left == 0 {
		left = b.splitInHalf(items)
	}
	children := len(b.Nodes)
	b.Nodes = append(b.Nodes, Node{}, Node{})
	b.build(children, first, left, depth+1)
	b.build(children+1, first+left, count-left, depth+1)
	b.Nodes[node] = Node{Box: b.Nodes[children].Box, First: int32(children)}
	b.Nodes[node].grow(&b.Nodes[children+1].Box)
}

// slabs cuts a range of coordinates into equal bins.
type slabs struct {
	low   int32
	scale int64 // bins per cell, with slabBits bits of fraction
}

const slabBits = 48

func (s slabs) bin(coordinate int32) int { return int(int64(coordinate-s.low) * s.scale >> slabBits) }

// splitByArea moves the left child's items to the front and returns their number, or 0 if no
// plane separates the centres.
func splitByArea(items []item) int {
	stride, bins := max(len(items)/sampleSize, 1), min(2+len(items)/4, maxBins)
	centres := noCells
	for i := 0; i < len(items); i += stride {
		c := &items[i].centre
		centres.grow(&cells{c[0], c[1], c[2], c[0], c[1], c[2]})
	}
	bestCost, bestAxis, bestBin, bestSlabs := math.Inf(1), 0, 0, slabs{}
	for axis, span := range [3][2]int32{{centres.x0, centres.x1}, {centres.y0, centres.y1}, {centres.z0, centres.z1}} {
		if span[0] == span[1] {
			continue
		}
		s := slabs{span[0], (int64(bins)<<slabBits - 1) / int64(span[1]-span[0])}
		if cost, bin := cheapestPlane(items, stride, axis, s, bins); cost < bestCost {
			bestCost, bestAxis, bestBin, bestSlabs = cost, axis, bin, s
		}
	}
	if bestBin == 0 {
		return 0
	}
	plane := bestSlabs.low + int32((int64(bestBin)<<slabBits-1)/bestSlabs.scale)
	left := 0
	for i := range items {
		// Swapping an item of the right does no harm, and spares a branch that cannot be predicted.
		goesLeft := int(uint32(items[i].centre[bestAxis]-plane-1) >> 31)
		items[i], items[left] = items[left], items[i]
		left += goesLeft
	}
	return left
}

// cheapestPlane returns the best split along an axis: its cost and the first bin on its right.
func cheapestPlane(items []item, stride, axis int, s slabs, bins int) (bestCost float64, bestBin int) {
	var bounds [maxBins]cells
	var counts [maxBins]int32
	for i := range bins {
		bounds[i] = noCells
	}
	for i := 0; i < len(items); i += stride {
		bin := s.bin(items[i].centre[axis])
		bounds[bin].grow(&items[i].cells)
		counts[bin]++
	}
	// The first and last bins each hold a centre, so neither side is ever empty.
	var rightCost [maxBins]float64
	side, n := noCells, int32(0)
	for i := bins - 1; i > 0; i-- {
		side.grow(&bounds[i])
		n += counts[i]
		rightCost[i] = side.halfArea() * float64(n)
	}
	side, n, bestCost = noCells, 0, math.Inf(1)
	for i := 1; i < bins; i++ {
		side.grow(&bounds[i-1])
		n += counts[i-1]
		if cost := side.halfArea()*float64(n) + rightCost[i]; cost < bestCost {
			bestCost, bestBin = cost, i
		}
	}
	return bestCost, bestBin
}

// splitInHalf sorts items along the axis on which their centres spread most.
func (b *builder) splitInHalf(items []item) int {
	centres := emptyBox
	for i := range items {
		c := b.boxes[items[i].index].centre()
		centres.grow(&Box{c, c})
	}
	spread := centres.Max.Sub(centres.Min)
	axis := 0
	for i := range spread {
		if spread[i] > spread[axis] {
			axis = i
		}
	}
	slices.SortFunc(items, func(i, j item) int {
		p, q := &b.boxes[i.index], &b.boxes[j.index]
		return cmp.Or(cmp.Compare(p.Min[axis]+p.Max[axis], q.Min[axis]+q.Max[axis]), cmp.Compare(i.index, j.index))
	})
	return len(items) / 2
}
