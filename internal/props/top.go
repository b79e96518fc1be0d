package props

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/internal/frame"
	"github.com/firn/firn/internal/gpu"
	"github.com/firn/firn/internal/mesh"
	"github.com/firn/firn/render/world"
	"github.com/firn/firn/shaders/layout"
)

// top is the upper level of the BVH: a tree over the props that stand still, and
// beside it two over those that move, which are refitted on every frame.
type top struct {
	set    layout.PropSet
	girths []float64 // how far each model reaches from its Y axis
	first  int       // of the upper level's records, which are the forest's last

	moving []int32  // the props
	bvh    mesh.BVH // over those
	// Of the props that stand still and of those in pages, and of those that move on this frame
	// and on the one before: a subtree each, or none.
	still, paged []subtree
	movers       [2][]subtree

	roots                    [layout.RootRecords]layout.Record
	writer                   treeWriter
	firstMoving, firstJoined int
}

func newTop(trees *forest, w *world.World) *top {
	t := &top{girths: make([]float64, len(mesh.Of(w))), first: trees.size}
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
	var movingBoxes []mesh.Box
	stillBoxes := make([]mesh.Box, 0, len(w.Props))
	for i, p := range w.Props {
		if p.Moving {
			t.moving, movingBoxes = append(t.moving, int32(i)), append(movingBoxes, t.bounds(w, p))
		} else {
			still, stillBoxes = append(still, int32(i)), append(stillBoxes, t.bounds(w, p))
		}
	}
	if len(still) > 0 {
		bvh := mesh.BuildBVH(stillBoxes, 1)
		writer := treeWriter{first: trees.size}
		writer.expect(len(still))
		t.still = []subtree{writer.write(bvh.Nodes, func(to []subtree, first, _ int32) []subtree {
			n := bvh.Order[first]
			return append(to, instanceOf(&w.Props[still[n]], int(still[n]), stillBoxes[n]))
		})}
		trees.pieces = append(trees.pieces, piece{trees.reserve(len(writer.records)), writer.records})
	}
	t.bvh = mesh.BuildBVH(movingBoxes, 1)
	t.firstMoving = trees.reserve(len(t.movers) * len(t.bvh.Nodes))
	t.firstJoined = trees.reserve(layout.RootRecords * nodeWidth)
	return t
}

// refit sends the trees over the moving props, which have poses on this frame and the one before.
func (t *top) refit(f *gpu.Frame, to *gpu.Buffer, w *world.World, poses *[2][]world.Prop) {
	t.writer.restart(t.firstMoving)
	for when, props := range poses {
		t.movers[when] = append(t.movers[when][:0], t.writer.write(t.bvh.Nodes, func(to []subtree, first, _ int32) []subtree {
			n := t.bvh.Order[first]
			return append(to, instanceOf(&props[n], int(t.moving[n]), t.bounds(w, props[n])))
		}))
	}
	t.writer.send(f, to)
}

// sendRoots joins the trees.
func (t *top) sendRoots(f *gpu.Frame, to *gpu.Buffer) {
	t.writer.restart(t.firstJoined)
	t.roots[0] = noChildren
	for before, movers := range t.movers {
		var all [nodeWidth]subtree
		t.roots[layout.RootAll+uint32(before)] = t.writer.root(append(append(append(all[:0], t.still...), t.paged...), movers...))
		t.roots[layout.RootMoving+uint32(before)] = t.writer.root(movers)
	}
	t.writer.send(f, to)
	f.Upload(to, 0, gpu.Bytes(&t.roots))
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
