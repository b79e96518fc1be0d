package props

import (
	"slices"

	"github.com/firn/firn/internal/gpu"
	"github.com/firn/firn/internal/mesh"
	"github.com/firn/firn/shaders/layout"
)

// A treeWriter lays out trees of four children a node.
type treeWriter struct {
	records []layout.Record
	first   int // the index of records[0]

	// The binary tree that is being written.
	forks  []fork
	leaves []subtree
}

// A fork is a node of a binary tree. A child is a fork's index or the complement of a leaf's.
type fork struct {
	box
	children [2]int32
	// The least total area of the nodes under the fork, and so the fewest steps of a ray, if it
	// becomes 1, 2 or 3 children of a node.
	cost [nodeWidth - 1]float32
	// How many of 2, 3 or 4 children go to its left at that cost; 0 to stay one node.
	left [nodeWidth - 1]uint8
}

// restart forgets the records, and keeps their memory.
func (w *treeWriter) restart(first int) {
	w.first, w.records = first, w.records[:0]
}

// expect makes room for a tree of so many leaves.
func (w *treeWriter) expect(leaves int) {
	w.records, w.forks, w.leaves = slices.Grow(w.records, leaves*3/2), slices.Grow(w.forks[:0], leaves), slices.Grow(w.leaves[:0], leaves)
}

// send uploads the records.
func (w *treeWriter) send(f *gpu.Frame, to *gpu.Buffer) {
	f.Upload(to, w.first*recordBytes, gpu.SliceBytes(w.records))
}

// join writes some children, and returns their node.
func (w *treeWriter) join(children []subtree) subtree {
	first := w.first + len(w.records)
	for i := range children {
		w.records = append(w.records, children[i].Record)
	}
	return nodeOver(children, first)
}

// write lays out a binary tree, and returns its root. The function appends the contents of a leaf.
func (w *treeWriter) write(tree []mesh.Node, leaf func(to []subtree, first, count int32) []subtree) subtree {
	w.forks, w.leaves = w.forks[:0], w.leaves[:0]
	return w.subtreeOf(w.copyTree(tree, 0, leaf))
}

func (w *treeWriter) copyTree(tree []mesh.Node, node int32, leaf func([]subtree, int32, int32) []subtree) int32 {
	n := &tree[node]
	if n.Count == 0 {
		return w.addFork(w.copyTree(tree, n.First, leaf), w.copyTree(tree, n.First+1, leaf))
	}
	first := len(w.leaves)
	w.leaves = leaf(w.leaves, n.First, n.Count)
	return w.halve(int32(first), int32(len(w.leaves)))
}

func (w *treeWriter) halve(first, end int32) int32 {
	if end-first == 1 {
		return ^first
	}
	return w.addFork(w.halve(first, (first+end)/2), w.halve((first+end)/2, end))
}

func (w *treeWriter) weigh(child int32) (*box, [nodeWidth - 1]float32) {
	if child < 0 {
		return &w.leaves[^child].box, [nodeWidth - 1]float32{}
	}
	return &w.forks[child].box, w.forks[child].cost
}

// addFork chooses what becomes of a fork by dynamic programming, after Ylitie, Karras and Laine.
func (w *treeWriter) addFork(left, right int32) int32 {
	leftBox, leftCost := w.weigh(left)
	rightBox, rightCost := w.weigh(right)
	f := fork{box: *leftBox, children: [2]int32{left, right}}
	f.grow(rightBox)
	for n := nodeWidth; n >= 2; n-- {
		least, share := leftCost[0]+rightCost[n-2], 1
		for i := 2; i < n; i++ {
			if cost := leftCost[i-1] + rightCost[n-i-1]; cost < least {
				least, share = cost, i
			}
		}
		switch {
		case n == nodeWidth:
			f.cost[0], f.left[n-2] = least+f.halfArea(), uint8(share)
		case least <= f.cost[0]:
			f.cost[n-1], f.left[n-2] = least, uint8(share)
		default:
			f.cost[n-1] = f.cost[0]
		}
	}
	w.forks = append(w.forks, f)
	return int32(len(w.forks) - 1)
}

func (w *treeWriter) subtreeOf(child int32) subtree {
	if child < 0 {
		return w.leaves[^child]
	}
	var picked [nodeWidth]int32
	var children [nodeWidth]subtree
	n := w.spread(&picked, 0, child, nodeWidth)
	for i := range n {
		children[i] = w.subtreeOf(picked[i])
	}
	return w.join(children[:n])
}

// spread turns a child into at most so many, puts them after the first n, and returns how many there are then.
func (w *treeWriter) spread(picked *[nodeWidth]int32, n int, child int32, most int) int {
	if child < 0 || most == 1 || w.forks[child].left[most-2] == 0 {
		picked[n] = child
		return n + 1
	}
	f := &w.forks[child]
	left := int(f.left[most-2])
	return w.spread(picked, w.spread(picked, n, f.children[0], left), f.children[1], most-left)
}

// pack joins subtrees four by four, in the order in which they come, until one is left. It
// overwrites them.
func (w *treeWriter) pack(level []subtree) subtree {
	for len(level) > 1 {
		above := level[:0]
		for group := range slices.Chunk(level, nodeWidth) {
			above = append(above, w.join(group))
		}
		level = above
	}
	return level[0]
}

// recordsOver is how many records pack writes for so many leaves, at most.
func recordsOver(leaves int) (records int) {
	for ; leaves > 1; leaves = (leaves + nodeWidth - 1) / nodeWidth {
		records += leaves
	}
	return records
}

// root returns a record that leads to some subtrees. It is a node, since a box turns most rays away.
func (w *treeWriter) root(parts []subtree) layout.Record {
	switch {
	case len(parts) == 0:
		return noChildren
	case len(parts) == 1 && parts[0].kind() == layout.RecordNode:
		return parts[0].Record
	}
	return w.join(parts).Record
}
