package bodies

import (
	"math"
	"math/bits"
	"slices"
	"sort"

	"github.com/firn/firn/internal/frame"
	"github.com/firn/firn/internal/mesh"
	"github.com/firn/firn/shaders/layout"
)

// A tree holds three BVHs, each depth first: over the parts that stand still,
// which is built once, and over the parts that move and the segments, which are
// built on each frame. So they never decay, and depend on no earlier frame.
type tree struct {
	set    layout.BodySet
	anchor vec
	nodes  []layout.BodyNode
	still  int // nodes of the first BVH

	// What the next BVH is built from. A bunch is one body's or one tube's leaves.
	leaves  []leaf
	bunches []bunch
	keys    []uint64
}

type leaf struct {
	box
	index int32
}

type bunch struct {
	first, end int
	// The device writes so many nodes in place of a graft's one leaf, and is told where.
	grafted   int32
	firstNode *int32
}

// newTree returns an empty tree whose boxes count from near a point.
func newTree(anchor vec) (t tree) {
	t.set.Anchor = frame.Place(anchor)
	t.anchor = frame.Placed(t.set.Anchor)
	return t
}

// plant builds the first BVH, and leaves room for some more leaves.
func (t *tree) plant(still []leaf, room int) {
	if t.nodes = make([]layout.BodyNode, 0, 2*(len(still)+room)); len(still) == 0 {
		return
	}
	boxes := make([]mesh.Box, len(still))
	for i := range still {
		boxes[i] = still[i].wide()
	}
	bvh := mesh.BuildBVH(boxes, 1)
	var add func(n mesh.Node)
	add = func(n mesh.Node) {
		if n.Count > 0 {
			for _, i := range bvh.Order[n.First : n.First+n.Count] {
				t.addLeaf(&still[i])
			}
			return
		}
		at := t.open()
		add(bvh.Nodes[n.First])
		add(bvh.Nodes[n.First+1])
		t.close(at)
	}
	add(bvh.Nodes[0])
	t.still, t.set.StillNodes = len(t.nodes), int32(len(t.nodes))
}

func (t *tree) addLeaf(l *leaf) {
	at := t.open()
	n := &t.nodes[at]
	n.Low, n.High, n.Skip, n.Leaf = l.low, l.high, int32(at+1), l.index
}

// open starts an inner node, whose children are the nodes added until it is closed.
func (t *tree) open() int {
	at := len(t.nodes)
	t.nodes = slices.Grow(t.nodes, 1)[:at+1]
	return at
}

func (t *tree) close(at int) {
	n, first, end := &t.nodes[at], &t.nodes[at+1], int32(len(t.nodes))
	// Minima are quicker than maxima.
	x0, y0, z0, x1, y1, z1 := first.Low[0], first.Low[1], first.Low[2], -first.High[0], -first.High[1], -first.High[2]
	for next := first.Skip; next < end; next = t.nodes[next].Skip {
		c := &t.nodes[next]
		x0, y0, z0 = min(x0, c.Low[0]), min(y0, c.Low[1]), min(z0, c.Low[2])
		x1, y1, z1 = min(x1, -c.High[0]), min(y1, -c.High[1]), min(z1, -c.High[2])
	}
	n.Low[0], n.Low[1], n.Low[2], n.High[0], n.High[1], n.High[2] = x0, y0, z0, -x1, -y1, -z1
	n.Skip, n.Leaf = end, -1
}

// endBunch gathers the leaves that were appended since the last bunch.
func (t *tree) endBunch() {
	first := 0
	if len(t.bunches) > 0 {
		first = t.bunches[len(t.bunches)-1].end
	}
	if first < len(t.leaves) {
		t.bunches = append(t.bunches, bunch{first: first, end: len(t.leaves)})
	}
}

// graft adds a bunch whose nodes the device writes.
func (t *tree) graft(around box, nodes int32, firstNode *int32) {
	t.leaves = append(t.leaves, leaf{around, -1})
	t.bunches = append(t.bunches, bunch{len(t.leaves) - 1, len(t.leaves), nodes, firstNode})
}

// A sort key is a Morton code of x and z above a bunch's index.
const (
	indexBits = 20
	axisBits  = 16
)

// build appends a BVH over the bunches, uses them up, and returns the count of all nodes.
func (t *tree) build() int32 {
	middle := func(b bunch) (x, z float32) {
		low := &t.leaves[(b.first+b.end)/2].low
		return low[0], low[2]
	}
	far := float32(math.Inf(1))
	x0, z0, x1, z1 := far, far, -far, -far
	for _, b := range t.bunches {
		x, z := middle(b)
		x0, z0, x1, z1 = min(x0, x), min(z0, z), max(x1, x), max(z1, z)
	}
	perMetre := (1<<axisBits - 1) / max(x1-x0, z1-z0, 1)
	t.keys = t.keys[:0]
	for i, b := range t.bunches {
		x, z := middle(b)
		t.keys = append(t.keys, (spread(uint16((x-x0)*perMetre))<<1|spread(uint16((z-z0)*perMetre)))<<indexBits|uint64(i))
	}
	slices.Sort(t.keys)
	if len(t.keys) > 0 {
		t.addBunches(t.keys)
	}
	t.leaves, t.bunches = t.leaves[:0], t.bunches[:0]
	return int32(len(t.nodes))
}

// spread puts a zero above each bit.
func spread(x uint16) uint64 {
	v := uint64(x)
	v = (v | v<<8) & 0x00ff00ff
	v = (v | v<<4) & 0x0f0f0f0f
	v = (v | v<<2) & 0x33333333
	return (v | v<<1) & 0x55555555
}

// addBunches splits sorted keys at the highest bit in which they differ.
func (t *tree) addBunches(keys []uint64) {
	if len(keys) == 1 {
		b := t.bunches[keys[0]&(1<<indexBits-1)]
		first := len(t.nodes)
		if t.addLeaves(t.leaves[b.first:b.end]); b.grafted > 0 {
			t.nodes = t.nodes[:first+int(b.grafted)]
			clear(t.nodes[first+1:])
			*b.firstNode, t.nodes[first].Skip = int32(first), int32(len(t.nodes))
		}
		return
	}
	bit := bits.Len64(keys[0]^keys[len(keys)-1]) - 1
	split := sort.Search(len(keys), func(i int) bool { return keys[i]>>bit&1 != 0 })
	at := t.open()
	t.addBunches(keys[:split])
	t.addBunches(keys[split:])
	t.close(at)
}

// A ray with no stack tests every child of a node that it crosses, so a few are better than two.
const fanOut = 4

// addLeaves splits leaves in their own order.
func (t *tree) addLeaves(leaves []leaf) {
	if len(leaves) == 1 {
		t.addLeaf(&leaves[0])
		return
	}
	at := t.open()
	for each := (len(leaves) + fanOut - 1) / fanOut; len(leaves) > 0; {
		n := min(each, len(leaves))
		t.addLeaves(leaves[:n])
		leaves = leaves[n:]
	}
	t.close(at)
}
