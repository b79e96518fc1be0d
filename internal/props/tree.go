package props

import (
	"unsafe"

	"github.com/firn/firn/internal/mesh"
	"github.com/firn/firn/shaders/layout"
)

const (
	nodeBytes = int(unsafe.Sizeof(layout.PropNode{}))
	nodeWidth = len(layout.PropNode{}.Children)

	// spareStack is how much more of a ray's stack one level of the BVH may take
	// than it would with two children a node. Three entries belong to neither level.
	spareStack = (layout.TraceStack-3)/2 - (mesh.MaxDepth - 1)
)

// A treeWriter turns binary trees into nodes of four children, depth first.
type treeWriter struct {
	nodes []layout.PropNode
	first int // the index of nodes[0]
}

// addTree adds a BVH's inner nodes, and returns the reference to its root.
func (a *arena) addTree(bvh mesh.BVH, leaf func(first, count int32) int32) int32 {
	if len(bvh.Nodes) == 0 {
		return layout.NoNode
	}
	w := treeWriter{nodes: make([]layout.PropNode, 0, len(bvh.Nodes)/4)}
	w.first, _ = reserve[layout.PropNode](a, 0)
	root := w.write(bvh.Nodes, branch{spare: spareStack}, leaf)
	add(a, w.nodes)
	return root
}

// A branch is a node of the binary tree, and the stack that is to spare below it.
type branch struct {
	node  int32
	spare int
}

func (w *treeWriter) write(tree []mesh.Node, b branch, leaf func(first, count int32) int32) int32 {
	n := &tree[b.node]
	if n.Count > 0 {
		return leaf(n.First, n.Count)
	}
	// The child that most rays would meet gives way to its own two.
	children := append(make([]branch, 0, nodeWidth), branch{n.First, b.spare}, branch{n.First + 1, b.spare})
	for len(children) < min(nodeWidth, 2+b.spare) {
		widest, most := -1, -1.0
		for i, c := range children {
			if d := tree[c.node].Max.Sub(tree[c.node].Min); tree[c.node].Count == 0 {
				if area := d[0]*d[1] + d[1]*d[2] + d[2]*d[0]; area > most {
					widest, most = i, area
				}
			}
		}
		if widest < 0 {
			break
		}
		first, spare := tree[children[widest].node].First, children[widest].spare+1
		children[widest] = branch{first, spare}
		children = append(children, branch{first + 1, spare})
	}

	at := w.add()
	for i, c := range children {
		c.spare -= len(children) - 2
		child := w.write(tree, c, leaf)
		setChild(&w.nodes[at], i, tree[c.node].Box, child)
	}
	return int32(w.first + at)
}

// add appends a node whose children no ray reaches.
func (w *treeWriter) add() int {
	const insideOut = -1e20
	var n layout.PropNode
	for axis := range n.Radius {
		n.Radius[axis] = [nodeWidth]float32{insideOut, insideOut, insideOut, insideOut}
	}
	w.nodes = append(w.nodes, n)
	return len(w.nodes) - 1
}

// setChild pads the box by more than a ray's origin loses to float32 near it.
func setChild(n *layout.PropNode, i int, b mesh.Box, child int32) {
	pad := 1e-4 + 1e-6*max(b.Min.Len(), b.Max.Len())
	for axis := range n.Centre {
		n.Centre[axis][i], n.Radius[axis][i] = float32((b.Min[axis]+b.Max[axis])/2), float32((b.Max[axis]-b.Min[axis])/2+pad)
	}
	n.Children[i] = child
}
