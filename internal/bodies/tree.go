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
	mesh.Box
	index int32
}

type bunch struct {
	first, end int
	graft      *layout.Member // whose tree the device writes under its one leaf
}

// newTree builds the first BVH, and leaves room for some more leaves.
func newTree(anchor vec, still []leaf, room int) tree {
	t := tree{nodes: make([]layout.BodyNode, 0, 2*(len(still)+room))}
	t.set.Anchor = frame.Place(anchor)
	t.anchor = frame.Placed(t.set.Anchor)
	if len(still) == 0 {
		return t
	}
	boxes := make([]mesh.Box, len(still))
	for i := range still {
		boxes[i] = still[i].Box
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
	return t
}

// addLeaf pads a box by more than a float32 loses at its distance from the
// anchor. Nodes only cull: the bodies themselves are placed exactly.
func (t *tree) addLeaf(l *leaf) {
	at := t.open()
	n := &t.nodes[at]
	n.Skip, n.Leaf = int32(len(t.nodes)), l.index
	pad := 4 * layout.PlaceUnit
	for i := range t.anchor {
		pad += 1e-6 * (math.Abs(l.Min[i]-t.anchor[i]) + math.Abs(l.Max[i]-t.anchor[i]))
	}
	for i := range t.anchor {
		n.Low[i], n.High[i] = float32(l.Min[i]-t.anchor[i]-pad), float32(l.Max[i]-t.anchor[i]+pad)
	}
}

// open starts an inner node, whose children are the nodes added until it is closed.
func (t *tree) open() int {
	t.nodes = append(t.nodes, layout.BodyNode{Leaf: -1})
	return len(t.nodes) - 1
}

func (t *tree) close(at int) {
	n := &t.nodes[at]
	n.Low, n.High, n.Skip = t.nodes[at+1].Low, t.nodes[at+1].High, int32(len(t.nodes))
	for next := t.nodes[at+1].Skip; next < n.Skip; next = t.nodes[next].Skip {
		child := &t.nodes[next]
		for i := range n.Low {
			n.Low[i], n.High[i] = min(n.Low[i], child.Low[i]), max(n.High[i], child.High[i])
		}
	}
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

// graft adds a member of the crowd as a bunch.
func (t *tree) graft(box mesh.Box, m *layout.Member) {
	t.leaves = append(t.leaves, leaf{box, -1})
	t.bunches = append(t.bunches, bunch{len(t.leaves) - 1, len(t.leaves), m})
}

// A sort key is a Morton code of x and z above a bunch's index.
const (
	indexBits = 20
	axisBits  = 16
)

// build appends a BVH over the bunches, uses them up, and returns the count of all nodes.
func (t *tree) build() int32 {
	middle := func(b bunch) vec { return t.leaves[(b.first+b.end)/2].Min }
	all := nothing
	for _, b := range t.bunches {
		all = union(all, mesh.Box{Min: middle(b), Max: middle(b)})
	}
	perMetre := (1<<axisBits - 1) / max(all.Max.X()-all.Min.X(), all.Max.Z()-all.Min.Z(), 1)
	t.keys = t.keys[:0]
	for i, b := range t.bunches {
		cell := middle(b).Sub(all.Min).Mul(perMetre)
		t.keys = append(t.keys, (spread(uint16(cell.X()))<<1|spread(uint16(cell.Z())))<<indexBits|uint64(i))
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
		if t.addLeaves(t.leaves[b.first:b.end]); b.graft != nil {
			t.nodes = t.nodes[:first+int(b.graft.Nodes)]
			b.graft.FirstNode, t.nodes[first].Skip = int32(first), int32(len(t.nodes))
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
