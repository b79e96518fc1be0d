package props

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/internal/frame"
	"github.com/firn/firn/internal/mesh"
	"github.com/firn/firn/render/world"
	"github.com/firn/firn/shaders/layout"
)

// top is the upper level of the BVH: a tree over the props that stand still, and
// beside it one over those that move, which is refitted on every frame.
type top struct {
	set    layout.PropSet
	girths []float64 // how far each model reaches from its Y axis
	moving []int32   // the props
	bvh    mesh.BVH
	boxes  []mesh.Box // of the moving props, around both their poses

	// The writer holds the moving tree's nodes, after one that joins the two trees.
	treeWriter
	stillBox  mesh.Box
	stillRoot int32
}

func newTop(a *arena, w *world.World) *top {
	t := &top{girths: make([]float64, len(mesh.Of(w)))}
	for i, m := range mesh.Of(w) {
		var squared float32
		for _, lod := range m.LODs {
			for _, v := range lod.Vertices {
				squared = max(squared, v.Position.X()*v.Position.X()+v.Position.Z()*v.Position.Z())
			}
		}
		t.girths[i] = math.Sqrt(float64(squared))
	}
	if len(w.Props) > 0 {
		t.set.Anchor = frame.Place(w.Props[0].Position)
	}
	var still []int32
	stillBoxes := make([]mesh.Box, 0, len(w.Props))
	for i, p := range w.Props {
		if p.Moving {
			t.moving, t.boxes = append(t.moving, int32(i)), append(t.boxes, t.bounds(w, p))
		} else {
			still, stillBoxes = append(still, int32(i)), append(stillBoxes, t.bounds(w, p))
		}
	}
	bvh := mesh.BuildBVH(stillBoxes, 1)
	t.stillRoot = a.addTree(bvh, func(first, _ int32) int32 { return ^still[bvh.Order[first]] })
	t.set.Root, t.set.MovingRoot = t.stillRoot, layout.NoNode
	if len(t.moving) == 0 {
		return t
	}
	if len(still) > 0 {
		t.stillBox = bvh.Nodes[0].Box
	}
	t.bvh = mesh.BuildBVH(t.boxes, 1)
	t.first, _ = reserve[layout.PropNode](a, len(t.moving))
	t.refit()
	return t
}

// refit brings nodes up to date with boxes.
func (t *top) refit() {
	// Children follow their parents.
	for i := len(t.bvh.Nodes) - 1; i >= 0; i-- {
		if n := &t.bvh.Nodes[i]; n.Count > 0 {
			n.Box = t.boxes[t.bvh.Order[n.First]]
		} else {
			n.Box = t.bvh.Nodes[n.First].Union(t.bvh.Nodes[n.First+1].Box)
		}
	}
	t.nodes = t.nodes[:0]
	join := t.add()
	moving := t.write(t.bvh.Nodes, branch{spare: spareStack}, func(first, _ int32) int32 {
		return ^t.moving[t.bvh.Order[first]]
	})
	setChild(&t.nodes[join], 0, t.bvh.Nodes[0].Box, moving)
	if t.stillRoot != layout.NoNode {
		setChild(&t.nodes[join], 1, t.stillBox, t.stillRoot)
	}
	t.set.Root, t.set.MovingRoot = int32(t.first+join), moving
}

// bounds is the box around a prop, counted from the anchor. A turned tree fills
// little of the box around its model's box, so the cylinder around it counts too.
func (t *top) bounds(w *world.World, p world.Prop) mesh.Box {
	model := mesh.Of(w)[p.Model].Bounds
	place := frame.Placed(frame.Place(p.Position)).Sub(frame.Placed(t.set.Anchor))
	turn := p.Rotation.Mat4()
	var b mesh.Box
	for i := range place {
		row := mgl64.Vec3{turn.At(i, 0) * p.Scale[0], turn.At(i, 1) * p.Scale[1], turn.At(i, 2) * p.Scale[2]}
		var low, high mgl64.Vec3
		for axis, x := range row {
			low[axis], high[axis] = min(x*model.Min[axis], x*model.Max[axis]), max(x*model.Min[axis], x*model.Max[axis])
		}
		girth := t.girths[p.Model] * math.Sqrt(row[0]*row[0]+row[2]*row[2])
		b.Min[i] = place[i] + low[1] + max(low[0]+low[2], -girth)
		b.Max[i] = place[i] + high[1] + min(high[0]+high[2], girth)
	}
	return b
}
