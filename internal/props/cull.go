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

// A culler lists, on the GPU, the clusters of the props that each view may show.
type culler struct {
	cull, compact                 *gpu.Pipeline
	partBuffer, verdicts, tallies *gpu.Buffer
	totals, nextTotals            *gpu.Buffer                     // each frame empties the next one's
	loads                         [gpu.FramesInFlight]*gpu.Buffer // read back
	draws                         frame.DrawLists
	bindings                      gpu.Group // the props', with the lists writable
	params                        layout.PropParams
	groups                        int
	parts                         []layout.UVec2 // until they are uploaded
}

func newCuller(s *gpu.Scope, w *world.World, paged *paged, listRoom int) *culler {
	clusters := make([]int, len(mesh.Of(w)))
	for i, m := range mesh.Of(w) {
		for _, lod := range m.LODs {
			clusters[i] = max(clusters[i], len(lod.Clusters))
		}
	}
	c, total := &culler{}, 0
	add := func(instance int, models []int) {
		most := 0
		for _, model := range models {
			most = max(most, clusters[model])
		}
		total += most
		for first := 0; first < most; first += layout.PartClusters {
			c.parts = append(c.parts, layout.UVec2{uint32(instance), uint32(first)})
		}
	}
	for i, p := range w.Props {
		add(i, []int{p.Model})
	}
	paged.eachSlot(add)
	room := max(min(layout.ViewCount*total, cmp.Or(listRoom, layout.ListRoom)), 1)
	c.params = layout.PropParams{Parts: uint32(len(c.parts)), Room: uint32(room), Biases: 1}
	if layout.ViewCount*total > room {
		c.params.Biases = layout.PropBiases
	}
	c.groups = (len(c.parts) + layout.PropGroup - 1) / layout.PropGroup
	const loadBytes, totalBytes = int(unsafe.Sizeof(layout.PropLoad{})), int(unsafe.Sizeof(layout.PropTotals{}))
	c.draws.Items = s.Buffer("draw lists", loadBytes+8*room)
	if total == 0 {
		return c
	}

	c.cull, c.compact = s.Compute(shaders.Load("props/cull.comp")), s.Compute(shaders.Load("props/compact.comp"))
	c.partBuffer, c.verdicts = s.Buffer("parts", 8*len(c.parts)), s.Buffer("verdicts", 8*len(c.parts))
	c.tallies = s.Buffer("tallies", 4*layout.PropBiases*layout.ViewCount*c.groups)
	c.totals, c.nextTotals = s.Buffer("totals", totalBytes), s.Buffer("totals", totalBytes)
	c.draws.Plan = s.Buffer("draw plan", int(unsafe.Sizeof(layout.DrawPlan{})))
	c.draws.Indices = s.Buffer("cluster indices", 4*3*layout.ClusterTriangles)
	for i := range c.loads {
		c.loads[i] = s.Readback("load", loadBytes)
	}
	return c
}

// Cull lists the clusters of the first few views, more coarsely if the lists cannot hold them all.
func (p *Props) Cull(f *gpu.Frame, sc *frame.Scene, views int) frame.DrawLists {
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
	params, parts := gpu.Bytes(&c.params), gpu.Read(c.partBuffer)
	sc.Compute(f, c.cull, parts, gpu.Write(c.verdicts), gpu.Write(c.tallies), gpu.Write(c.totals)).Push(params).Groups(c.groups)
	f.Compute(c.compact, parts, gpu.Read(c.verdicts), gpu.Read(c.tallies), gpu.Read(c.totals), gpu.Write(c.nextTotals),
		gpu.Write(c.draws.Plan), gpu.Write(c.loads[f.Slot()])).With(sc.View, c.bindings).Push(params).Groups(c.groups, views)
	p.aim(f, sc)
	c.totals, c.nextTotals = c.nextTotals, c.totals
	return c.draws
}

// Overflowed reports whether the finished frame that had a slot was drawn more
// coarsely for lack of room.
func (p *Props) Overflowed(slot int) bool {
	return p.culler.groups > 0 && gpu.View[layout.PropLoad](p.culler.loads[slot])[0].Bias > 0
}
