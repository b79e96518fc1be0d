package bodies

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/assets/mesh"
	"github.com/firn/firn/internal/frame"
	"github.com/firn/firn/render/world"
	"github.com/firn/firn/shaders/layout"
)

// A tree is a BVH over the bodies that stand still, laid out depth first, and
// after it a leaf for each body that moves, around its last two poses.
type tree struct {
	set   layout.BodySet
	nodes []layout.BodyNode
	still int // nodes before the moving leaves
}

func newTree(bodies []world.Body) tree {
	var t tree
	var boxes []mesh.Box
	var indices []int32
	for i, b := range bodies {
		if !b.Moving {
			boxes, indices = append(boxes, bounds(b)), append(indices, int32(i))
		}
	}
	if len(bodies) > 0 {
		t.set.Anchor = frame.Place(bodies[0].Position)
	}
	if len(boxes) > 0 {
		bvh := mesh.BuildBVH(boxes, 1)
		var add func(n mesh.Node)
		add = func(n mesh.Node) {
			if n.Count > 0 {
				for _, i := range bvh.Order[n.First : n.First+n.Count] {
					t.add(boxes[i], indices[i])
				}
				return
			}
			at := t.add(n.Box, -1)
			add(bvh.Nodes[n.First])
			add(bvh.Nodes[n.First+1])
			t.nodes[at].Skip = int32(len(t.nodes))
		}
		add(bvh.Nodes[0])
	}
	t.still = len(t.nodes)
	for i, b := range bodies {
		if b.Moving {
			t.add(bounds(b), int32(i))
		}
	}
	t.set.Nodes = int32(len(t.nodes))
	return t
}

func (t *tree) add(b mesh.Box, body int32) int {
	at := len(t.nodes)
	t.nodes = append(t.nodes, layout.BodyNode{Skip: int32(at + 1), Body: body})
	t.fit(&t.nodes[at], b)
	return at
}

func (t *tree) moving() []layout.BodyNode {
	return t.nodes[t.still:]
}

// fit sets a node's box, padded by more than a float32 loses at its distance
// from the anchor. Nodes only cull: the bodies themselves are placed exactly.
func (t *tree) fit(n *layout.BodyNode, b mesh.Box) {
	anchor := frame.Placed(t.set.Anchor)
	low, high := b.Min.Sub(anchor), b.Max.Sub(anchor)
	pad := mgl64.Vec3{1, 1, 1}.Mul(4*layout.PlaceUnit + 1e-6*max(low.Len(), high.Len()))
	n.Low, n.High = frame.Narrow(low.Sub(pad)), frame.Narrow(high.Add(pad))
}

func union(a, b mesh.Box) mesh.Box {
	for axis := range a.Min {
		a.Min[axis], a.Max[axis] = min(a.Min[axis], b.Min[axis]), max(a.Max[axis], b.Max[axis])
	}
	return a
}

// bounds is the box around a body, along the world's axes.
func bounds(b world.Body) mesh.Box {
	var reach mgl64.Vec3
	for axis, size := range b.Size {
		var edge mgl64.Vec3
		edge[axis] = size / 2
		for i, x := range b.Rotation.Rotate(edge) {
			reach[i] += math.Abs(x)
		}
	}
	return mesh.Box{Min: b.Position.Sub(reach), Max: b.Position.Add(reach)}
}
