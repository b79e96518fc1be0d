package snowmesh

import (
	"github.com/firn/firn/internal/frame"
	"github.com/firn/firn/internal/gpu"
	"github.com/firn/firn/shaders"
	"github.com/firn/firn/shaders/layout"
	"github.com/firn/firn/snowmesh/field"
)

// A pool is a fixed set of tile slots, and the table that finds them.
type pool struct {
	table, heights, texels, summaries *gpu.Buffer
}

func newPool(s *gpu.Scope, name string, slots int) pool {
	return pool{
		table:     s.Buffer(name+" table", 4*tableEntries),
		heights:   s.Buffer(name+" heights", slots*heightBytes),
		texels:    s.Buffer(name+" texels", slots*texelBytes),
		summaries: s.Buffer(name+" summaries", slots*summaryBytes),
	}
}

// A builder turns jobs into tiles. No camera reaches it, so a tile is the same
// whenever and for whichever view it is built.
type builder struct {
	build, buildMarked, publish *gpu.Pipeline
	pool                        pool
	pages                       *pageCache
	lists                       *lists
	jobs                        *gpu.Buffer
	staged                      []layout.TileJob
	marked                      []bool // by slot: its tile has marks
	snow                        field.Snow
	params                      layout.BuildParams
}

func newBuilder(s *gpu.Scope, f *field.Field, p *pyramid, into pool, slots int) *builder {
	has := []uint32{frame.Flag(len(f.Pads()) > 0 || f.HasObstacles()), frame.Flag(f.Snow().Relief != 0)}
	return &builder{
		build:       s.Compute(shaders.Load("snowmesh/build.comp"), has...),
		buildMarked: s.Compute(shaders.Load("snowmesh/build_marked.comp"), has...),
		publish:     s.Compute(shaders.Load("snowmesh/publish.comp")),
		pool:        into,
		pages:       newPageCache(s, f, p),
		lists:       newLists(s, f),
		jobs:        s.Buffer("jobs", slots*jobBytes),
		staged:      make([]layout.TileJob, slots),
		marked:      make([]bool, slots),
		snow:        f.Snow(),
		params: layout.BuildParams{
			Wind: f.WindAxis(), Relief: float32(f.Snow().Relief), ReliefDepth: field.ReliefDepth,
			Drifting: float32(f.Snow().Drifting()),
		},
	}
}

// run builds tiles and marks them with a stamp. It may overwrite a slot that the
// frame before still reads: the declared writes make it wait for that frame.
func (b *builder) run(f *gpu.Frame, jobs []job, stamp uint32) {
	if len(jobs) == 0 {
		return
	}
	b.params.Stamp = stamp
	b.pages.begin(jobs)
	first := 0
	for i, j := range jobs {
		if b.pages.endsBatch(j) {
			b.dispatch(f, first, i)
			first = i
		}
		t := &b.staged[i]
		t.Level, t.Slot, t.Entry = int32(j.level), int32(j.slot), int32(j.entry)
		t.First = layout.IVec2{int32(j.first[0]), int32(j.first[1])}
		for owner, version := range j.versions {
			t.Amounts[owner] = float32(amount(b.snow, version))
		}
		b.pages.supply(f, j, t)
		if !b.lists.add(t) {
			b.dispatch(f, first, i)
			first, t.FirstPad, t.FirstDrift, t.FirstMark = i, 0, 0, 0
		}
		b.marked[j.slot] = t.Marks > 0
	}
	b.dispatch(f, first, len(jobs))
	f.Compute(b.publish, gpu.Read(b.jobs), gpu.Write(b.pool.summaries), gpu.Write(b.pool.table), gpu.Read(b.pool.heights)).
		Push(gpu.Bytes(&b.params)).Groups(len(jobs))
}

// dispatch builds a batch of the staged jobs. Those with marks have a shader of their own, since a
// software device pays for all of a shader's code, whether it runs or not.
func (b *builder) dispatch(f *gpu.Frame, first, end int) {
	b.lists.send(f, &b.staged[end-1])
	plain := first
	for i := first; i < end; i++ {
		if b.staged[i].Marks == 0 {
			b.staged[plain], b.staged[i], plain = b.staged[i], b.staged[plain], plain+1
		}
	}
	f.Upload(b.jobs, first*jobBytes, gpu.SliceBytes(b.staged[first:end]))
	uses := [...]gpu.Use{
		gpu.Read(b.jobs), gpu.Read(b.pages.buffer),
		gpu.Write(b.pool.heights), gpu.Write(b.pool.texels),
		gpu.Read(b.lists.pads.buffer), gpu.Read(b.lists.drifts.buffer), gpu.Read(b.lists.marks.buffer),
	}
	const blocks = layout.TileCells / layout.BlockCells
	if b.params.FirstJob = uint32(first); plain > first {
		f.Compute(b.build, uses[:len(uses)-1]...).Push(gpu.Bytes(&b.params)).Groups(blocks, blocks, plain-first)
	}
	if plain < end {
		b.params.FirstJob = uint32(plain)
		f.Compute(b.buildMarked, uses[:]...).Push(gpu.Bytes(&b.params)).Groups(blocks, blocks, end-plain)
	}
}
