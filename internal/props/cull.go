package props

import (
	"cmp"
	"unsafe"

	"github.com/firn/firn/internal/frame"
	"github.com/firn/firn/internal/gpu"
	"github.com/firn/firn/internal/mesh"
	"github.com/firn/firn/render/world"
	"github.com/firn/firn/shaders"
	"github.com/firn/firn/shaders/layout"
)

// defaultListRoom caps the clusters that one view draws.
const defaultListRoom = 1 << 19

const loadBytes = int(unsafe.Sizeof(layout.PropLoad{}))

// A culler lists, on the GPU, the clusters that each view draws.
type culler struct {
	weigh, settle, cull, compact *gpu.Pipeline
	partBuffer, tallies          *gpu.Buffer
	loads                        [gpu.FramesInFlight]*gpu.Buffer // read back
	draws                        frame.DrawLists
	bindings                     gpu.Group // the props', with the lists writable
	params                       layout.PropParams
	groups                       int
	mayOverflow                  bool
	parts                        []layout.UVec2 // until they are uploaded
}

func newCuller(s *gpu.Scope, w *world.World, paged *paged, listRoom int) *culler {
	clusters := make([]int, len(mesh.Of(w)))
	for i, m := range mesh.Of(w) {
		for _, lod := range m.LODs {
			clusters[i] = max(clusters[i], len(lod.Clusters))
		}
	}
	c, total, instances := &culler{}, 0, 0
	add := func(instance int, models []int) {
		most := 0
		for _, model := range models {
			most = max(most, clusters[model])
		}
		total, instances = total+most, instance+1
		for first := 0; first < most; first += layout.PartClusters {
			c.parts = append(c.parts, layout.UVec2{uint32(instance), uint32(first)})
		}
	}
	for i, p := range w.Props {
		add(i, []int{p.Model})
	}
	paged.eachSlot(add)
	room := max(min(total, cmp.Or(listRoom, defaultListRoom)), 1)
	c.params = layout.PropParams{Instances: uint32(instances), Parts: uint32(len(c.parts)), ListRoom: uint32(room)}
	c.groups, c.mayOverflow = (len(c.parts)+layout.PropGroup-1)/layout.PropGroup, total > room
	c.draws.Items = s.Buffer("draw lists", loadBytes+8*layout.ViewCount*room)
	if total == 0 {
		return c
	}

	c.weigh, c.settle = s.Compute(shaders.Load("props/weigh.comp")), s.Compute(shaders.Load("props/settle.comp"))
	c.cull, c.compact = s.Compute(shaders.Load("props/cull.comp")), s.Compute(shaders.Load("props/compact.comp"))
	c.partBuffer = s.Buffer("parts", 8*len(c.parts))
	c.tallies = s.Buffer("tallies", c.groups*int(unsafe.Sizeof(layout.PropTally{})))
	c.draws.Plan = s.Buffer("draw plan", int(unsafe.Sizeof(layout.DrawPlan{})))
	c.draws.Indices = s.Buffer("cluster indices", 4*3*layout.ClusterTriangles)
	for i := range c.loads {
		c.loads[i] = s.Readback("load", loadBytes)
	}
	return c
}

// Cull lists the clusters of every view. If they may be more than a list holds,
// it first finds how much coarser they must be.
func (p *Props) Cull(f *gpu.Frame, sc *frame.Scene) frame.DrawLists {
	c := p.culler
	if c.groups == 0 {
		return frame.DrawLists{}
	}
	f.Pass("prop_cull")
	if c.parts != nil {
		var indices [3 * layout.ClusterTriangles]uint32
		for i := range indices {
			indices[i] = uint32(i)
		}
		f.Upload(c.draws.Indices, 0, gpu.Bytes(&indices))
		f.Upload(c.partBuffer, 0, gpu.SliceBytes(c.parts))
		c.parts = nil
	}
	params := gpu.Bytes(&c.params)
	if c.mayOverflow {
		f.Compute(c.weigh).With(sc.View, c.bindings).Push(params).Over(int(c.params.Instances))
		f.Compute(c.settle).With(sc.View, c.bindings).Push(params).Groups(1)
		f.Copy(c.loads[f.Slot()], c.draws.Items)
	}
	sc.Compute(f, c.cull, gpu.Read(c.partBuffer), gpu.Write(c.tallies)).Push(params).Groups(c.groups)
	f.Compute(c.compact, gpu.Read(c.partBuffer), gpu.Read(c.tallies), gpu.Write(c.draws.Plan)).
		With(sc.View, c.bindings).Push(params).Groups(c.groups + 1)
	return c.draws
}

// Overflowed reports whether the finished frame that had a slot was drawn more
// coarsely for lack of room.
func (p *Props) Overflowed(slot int) bool {
	return p.culler.mayOverflow && gpu.View[layout.PropLoad](p.culler.loads[slot])[0].Bias > 0
}
