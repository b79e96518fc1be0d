package props

import (
	"slices"
	"sync"

	"github.com/firn/firn/internal/mesh"
	"github.com/firn/firn/internal/parallel"
	"github.com/firn/firn/shaders/layout"
)

// A forest is the contents of the buffer of records: the roots, the tree of each level of detail,
// and then the trees over the instances.
type forest struct {
	size   int // in records
	pieces []piece
}

// A piece is records that wait to be uploaded.
type piece struct {
	first   int
	records []layout.Record
}

// reserve adds room for n records, and returns the first one's index.
func (f *forest) reserve(n int) int {
	f.size += n
	return f.size - n
}

// A plot is a level of detail as it lies in the arena.
type plot struct {
	*mesh.LOD
	model, level                             int
	firstVertex, firstTriangle, firstCluster uint32
	stride                                   uint32   // of its vertices
	tags                                     []uint32 // the word that stands for each of its model's materials in a triangle
}

// plant fills in the levels of the arena's models, builds their trees, and tells the models where they are.
func (a *arena) plant() *forest {
	f := &forest{size: layout.RootRecords, pieces: make([]piece, len(a.plots))}
	writers := sync.Pool{New: func() any { return new(treeWriter) }}
	parallel.Each(len(a.plots), func(i int) {
		a.fill(&a.plots[i])
		w := writers.Get().(*treeWriter)
		defer writers.Put(w)
		w.restart(0)
		root := noChildren
		if p := &a.plots[i]; len(p.Triangles) > 0 {
			w.expect(len(p.Triangles))
			root = w.write(p.BVH.Nodes, p.pairs).Record
		}
		w.records = append(w.records, root)
		f.pieces[i].records = slices.Clone(w.records)
	})
	models := elements[layout.PropModel](a)
	for i, p := range a.plots {
		records := f.pieces[i].records
		first := f.reserve(len(records))
		for n := range records {
			if r := &records[n]; r.Link&layout.RecordKind == layout.RecordNode {
				r.Link += uint32(first) << layout.OrderBits
			}
		}
		f.pieces[i].first, models[p.model].Lods[p.level].Root = first, uint32(f.size-1)
	}
	return f
}

// pairs appends a run of triangles, two to a record wherever they share an edge. One with a mask
// stays alone, with its corners in their order.
func (p *plot) pairs(to []subtree, first, count int32) []subtree {
	const lookAhead = 8
	var taken uint // a bit for this triangle and each that follows
	for i := first; i < first+count; i, taken = i+1, taken>>1 {
		if taken&1 != 0 {
			continue
		}
		t := &p.Triangles[i]
		quad, second, tag := [4]uint32{t.Corners[0], t.Corners[1], t.Corners[2], t.Corners[2]}, i, p.tags[t.Material]
		for j := i + 1; j < min(first+count, i+lookAhead) && tag&(layout.HoledTriangle|layout.SheerTriangle) == 0; j++ {
			if corners, ok := mesh.Quad(t, &p.Triangles[j]); ok && taken>>(j-i)&1 == 0 {
				quad, second, taken = corners, j, taken|1<<(j-i)
				break
			}
		}
		to = append(to, pairOf(p.Vertices, quad, p.firstTriangle+uint32(i), p.firstTriangle+uint32(second), tag))
	}
	return to
}
