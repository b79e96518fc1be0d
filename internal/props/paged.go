package props

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/internal/calc"
	"github.com/firn/firn/internal/gpu"
	"github.com/firn/firn/internal/heightmap"
	"github.com/firn/firn/render/world"
	"github.com/firn/firn/shaders/layout"
	"github.com/firn/firn/snowmesh/stream"
)

// Props that come in pages live in slots of a fixed size, one page to a slot. A stand's slots are a
// window that wraps around, so a page's slot follows from its place, and no picture depends on what
// was loaded before.

// nearestEnd is the least share of its stand's range at which a prop ends. Each has an end of its
// own, so a forest thins out and has no edge, and nothing shows when a page comes or goes.
const nearestEnd = 0.55

type slot struct {
	held, wanted bool
	page         [2]int
	order        uint32 // of the page along a Hilbert curve
	props        int
	subtree
}

// A bay is the slots of one stand.
type bay struct {
	*world.Stand
	slots                      []slot
	firstInstance, firstRecord int
	class                      uint32
}

// paged is the props of a world's stands.
type paged struct {
	bays        []bay
	models      []uint32
	instances   int // that all slots hold
	firstRecord int // of the tree over the pages

	// What Stream has chosen, for Update to send.
	arrivals []arrival
	stale    bool // the tree over the pages is
	blank    bool // the slots have been emptied once

	writer      treeWriter
	staged      []layout.Instance
	tags        []layout.PagedProp
	level, held []subtree
}

// An arrival is a page for a slot. With no page, it empties the slot.
type arrival struct {
	bay, slot int
	page      *world.PropPage
}

// newPaged makes room for the stands, after so many instances.
func newPaged(a *arena, trees *forest, w *world.World, set *layout.PropSet, models []uint32, first int) *paged {
	p, above := &paged{models: models}, recordsOver(len(w.Stands()))
	if len(w.Stands()) == 0 {
		return p
	}
	for _, s := range w.Stands() {
		b := bay{Stand: s, slots: make([]slot, s.Window*s.Window), firstInstance: first + p.instances}
		b.firstRecord = trees.reserve(len(b.slots) * recordsOver(s.Room))
		b.class = uint32(slices.Index(w.Classes(), s.Object.Class))
		p.bays, p.instances, above = append(p.bays, b), p.instances+len(b.slots)*s.Room, above+recordsOver(len(b.slots))
	}
	p.firstRecord = trees.reserve(above)
	tags, _ := reserve[layout.PagedProp](a, p.instances)
	set.FirstPaged, set.Paged, set.PagedProps = int32(first), uint32(p.instances), uint32(tags)
	return p
}

// eachSlot calls visit for every instance of every slot, with the models that it may hold.
func (p *paged) eachSlot(visit func(instance int, models []int)) {
	for i := range p.bays {
		b := &p.bays[i]
		for n := range len(b.slots) * b.Room {
			visit(b.firstInstance+n, b.Models)
		}
	}
}

// Stream chooses the pages of the next frame: those that a streamer has activated within a share of
// each stand's range. The stands' layers are the last of its layers. A limit above 0 caps the pages
// that arrive, and the nearest then come first.
func (p *Props) Stream(pages *stream.Streamer, centre mgl64.Vec2, share float64, limit int) {
	g := p.paged
	if len(g.bays) == 0 {
		return
	}
	type missing struct {
		arrival
		at       [2]int
		distance float64
	}
	var wanted []missing
	for n := range g.bays {
		b, layer := &g.bays[n], len(pages.Layers())-len(g.bays)+n
		reach := mgl64.Vec2{share * b.Range, share * b.Range}
		for x, z := range b.Layer.Touching(centre.Sub(reach), centre.Add(reach)) {
			lo, hi := b.Layer.Square(x, z)
			gap := math.Hypot(max(lo[0]-centre[0], centre[0]-hi[0], 0), max(lo[1]-centre[1], centre[1]-hi[1], 0))
			if gap > reach[0] || pages.State(stream.Key{Layer: layer, X: x, Z: z}) != stream.Activated {
				continue
			}
			i := z%b.Window*b.Window + x%b.Window
			if s := &b.slots[i]; s.held && s.page == [2]int{x, z} {
				s.wanted = true
			} else {
				wanted = append(wanted, missing{arrival{bay: n, slot: i}, [2]int{x, z}, gap})
			}
		}
		for i := range b.slots {
			if s := &b.slots[i]; s.held && !s.wanted {
				s.held, g.arrivals = false, append(g.arrivals, arrival{bay: n, slot: i})
			}
			b.slots[i].wanted = false
		}
	}
	if limit > 0 && len(wanted) > limit {
		slices.SortStableFunc(wanted, func(a, b missing) int { return cmp.Compare(a.distance, b.distance) })
		wanted = wanted[:limit]
	}
	for _, m := range wanted {
		b := &g.bays[m.bay]
		s := &b.slots[m.slot]
		s.held, s.page, s.order, m.page = true, m.at, heightmap.Hilbert(m.at[0], m.at[1]), b.Page(m.at[0], m.at[1])
		g.arrivals = append(g.arrivals, m.arrival)
	}
	if p.top.set.Sight != float32(share) {
		p.top.set.Sight, g.stale = float32(share), true
	}
}

// sendPages uploads what Stream has chosen, and reports whether that changed the set or the tree over the pages.
func (p *Props) sendPages(f *gpu.Frame) bool {
	g, set := p.paged, p.top.set
	if len(g.bays) > 0 && !g.blank {
		f.Upload(p.instanceBuffer, setBytes+int(set.FirstPaged)*instanceBytes, make([]byte, g.instances*instanceBytes))
		g.blank, g.stale = true, true
	}
	for _, a := range g.arrivals {
		p.fill(f, a)
		g.stale = true
	}
	clear(g.arrivals)
	if g.arrivals = g.arrivals[:0]; !g.stale {
		return false
	}
	p.top.paged, g.stale = g.join(), false
	g.writer.send(f, p.recordBuffer)
	return true
}

// fill sends a page's instances and its tree, and blanks what is left of the slot's last page.
func (p *Props) fill(f *gpu.Frame, a arrival) {
	g, set := p.paged, &p.top.set
	b := &g.bays[a.bay]
	s, first := &b.slots[a.slot], b.firstInstance+a.slot*b.Room
	var props []world.Prop
	if a.page != nil {
		props = a.page.Props
	}
	g.staged, g.tags, g.level = append(g.staged[:0], make([]layout.Instance, max(s.props, len(props)))...), g.tags[:0], g.level[:0]
	for i, prop := range props {
		g.staged[i] = layout.Instance{Model: g.models[prop.Model], Tag: b.class<<layout.InstanceBits | uint32(first+i)}
		pose(&g.staged[i], prop)
		id := a.page.IDs[i]
		end := b.Range * calc.Mix(nearestEnd, 1, float64(heightmap.Unit(heightmap.Hash(int32(id), 0, 0))))
		g.tags, g.level = append(g.tags, layout.PagedProp{Number: id, End: float32(end)}), append(g.level, instanceOf(&props[i], first+i, p.top.bounds(p.world, prop)))
	}
	if s.props = len(props); len(g.staged) > 0 {
		f.Upload(p.instanceBuffer, setBytes+first*instanceBytes, gpu.SliceBytes(g.staged))
	}
	if len(props) == 0 {
		return
	}
	f.Upload(p.arenaBuffer, (int(set.PagedProps)+first-int(set.FirstPaged))*len(gpu.Bytes(&g.tags[0])), gpu.SliceBytes(g.tags))
	g.writer.restart(b.firstRecord + a.slot*recordsOver(b.Room))
	s.subtree = g.writer.pack(g.level)
	g.writer.send(f, p.recordBuffer)
}

// join builds the tree over the pages, and returns its root if they hold any props.
func (p *paged) join() []subtree {
	p.writer.restart(p.firstRecord)
	p.held = p.held[:0]
	var pages []*slot
	for n := range p.bays {
		pages, p.level = pages[:0], p.level[:0]
		for i := range p.bays[n].slots {
			if s := &p.bays[n].slots[i]; s.props > 0 {
				pages = append(pages, s)
			}
		}
		slices.SortFunc(pages, func(a, b *slot) int { return cmp.Compare(a.order, b.order) })
		for _, s := range pages {
			p.level = append(p.level, s.subtree)
		}
		if len(pages) > 0 {
			p.held = append(p.held, p.writer.pack(p.level))
		}
	}
	if len(p.held) == 0 {
		return nil
	}
	p.held[0] = p.writer.pack(p.held)
	return p.held[:1]
}
