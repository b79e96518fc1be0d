package snowmesh

import (
	"cmp"
	"iter"
	"math"
	"slices"

	"github.com/firn/firn/internal/gpu"
	"github.com/firn/firn/shaders/layout"
	"github.com/firn/firn/snowmesh/field"
)

const (
	pageBytes = field.PageBytes
	// pageBudget caps the pages on the device, in bytes. Only builds read them, so a frame that
	// needs more builds in several batches.
	pageBudget = 16 << 20
	// tilePages is the most pages that one tile reads along an axis.
	tilePages = 3
)

// mipFor picks the finest ground that a level can hold without aliasing.
func mipFor(f *field.Field, level int) int {
	// The pages are low-passed, so samples somewhat closer than the cells do no harm.
	const tolerance = 0.7
	for mip := range f.Mips() {
		if g := f.Grid(mip); min(g.DX, g.DZ) >= tolerance*cellSize(level) {
			return mip
		}
	}
	return f.Mips() - 1
}

// A pageWindow is the part of the GPU's page cache that holds one mip. It wraps
// around. If the budget allows, it is wide enough for all the tiles that one frame can build.
type pageWindow struct {
	first int
	size  [2]int
}

// pageWindows lays out the page cache, and returns how many pages it holds.
func pageWindows(f *field.Field, p *pyramid) (windows []pageWindow, pages int) {
	windows = make([]pageWindow, f.Mips())
	for level := 0; level <= p.top; level++ {
		mip := mipFor(f, level)
		width := float64(2*(p.Reach+slackCells+layout.TileCells+1)+prefetchCells) * cellSize(level)
		for axis, m := range groundAxes(f.Grid(mip)) {
			count := (m.samples-1)/field.PageSize + 1
			if level < p.top {
				count = min(count, int(width/m.spacing/field.PageSize)+2)
			}
			windows[mip].size[axis] = max(windows[mip].size[axis], count)
		}
	}
	for side := 4 * layout.TableSide; ; side-- {
		pages = 0
		for i := range windows {
			w := &windows[i]
			w.first, w.size = pages, [2]int{min(w.size[0], side), min(w.size[1], side)}
			pages += w.size[0] * w.size[1]
		}
		if pages*pageBytes <= pageBudget || side == tilePages {
			return windows, pages
		}
	}
}

// A groundAxis places a mip's samples along X or Z.
type groundAxis struct {
	samples        int
	start, spacing float64
}

func groundAxes(g field.Grid) [2]groundAxis {
	return [2]groundAxis{{g.Width, g.X0, g.DX}, {g.Height, g.Z0, g.DZ}}
}

// locate returns the ground coordinate of a level's vertex, and its rise per
// cell. The arithmetic is exact, so it depends on the vertex and on nothing else.
func (a groundAxis) locate(level, vertex int) (at, perCell int64) {
	const one = 1 << layout.SampleBits
	perCell = int64(math.Round(cellSize(level) / a.spacing * one))
	return int64(vertex)*perCell - int64(math.Round(a.start/a.spacing*one)), perCell
}

func (a groundAxis) page(at int64) int {
	return min(max(int(at>>layout.SampleBits), 0), a.samples-1) / field.PageSize
}

// pagesOf lists the pages that a tile and its apron read, from the north-west. First is its world vertex.
func pagesOf(f *field.Field, level int, first [2]int) iter.Seq[field.PageKey] {
	return func(yield func(field.PageKey) bool) {
		mip := mipFor(f, level)
		var pages [2]span
		for axis, a := range groundAxes(f.Grid(mip)) {
			start, rise := a.locate(level, first[axis]-1)
			pages[axis] = span{a.page(start), a.page(start + (layout.TileSide+1)*rise)}
		}
		for z := pages[1].first; z <= pages[1].last; z++ {
			for x := pages[0].first; x <= pages[0].last; x++ {
				if !yield(field.PageKey{Mip: mip, X: x, Z: z}) {
					return
				}
			}
		}
	}
}

// pageCache keeps ground pages on the GPU for the build pass.
type pageCache struct {
	field   *field.Field
	buffer  *gpu.Buffer
	windows []pageWindow
	held    []heldPage
	batch   int
}

type heldPage struct {
	key   field.PageKey
	batch int // the last that read it
}

func newPageCache(s *gpu.Scope, f *field.Field, p *pyramid) *pageCache {
	windows, pages := pageWindows(f, p)
	c := &pageCache{field: f, buffer: s.Buffer("pages", pages*pageBytes), windows: windows, held: make([]heldPage, pages)}
	for i := range c.held {
		c.held[i].key.Mip = -1
	}
	return c
}

// begin starts a frame's first batch, and orders its jobs so that those whose pages fit a window
// together come together.
func (c *pageCache) begin(jobs []job) {
	c.batch++
	block := func(j job) (b [3]int) {
		for k := range pagesOf(c.field, j.level, j.first) {
			size := c.windows[k.Mip].size
			return [3]int{k.Mip, k.Z / max(size[1]-tilePages+1, 1), k.X / max(size[0]-tilePages+1, 1)}
		}
		return b
	}
	if c.field.Paged() {
		slices.SortStableFunc(jobs, func(a, b job) int {
			p, q := block(a), block(b)
			return cmp.Or(p[0]-q[0], p[1]-q[1], p[2]-q[2])
		})
	}
}

func (c *pageCache) slot(k field.PageKey) int {
	w := c.windows[k.Mip]
	return w.first + k.Z%w.size[1]*w.size[0] + k.X%w.size[0]
}

// endsBatch reports whether a job needs the slot of a page that the batch so far reads. That batch
// must then be built first, and the job starts the next.
func (c *pageCache) endsBatch(j job) bool {
	for k := range pagesOf(c.field, j.level, j.first) {
		if held := c.held[c.slot(k)]; held.batch == c.batch && held.key != k {
			c.batch++
			return true
		}
	}
	return false
}

// sendAhead fills the empty slots with the pages that jobs read.
func (c *pageCache) sendAhead(d *gpu.Device, jobs []job) error {
	var parcels []gpu.Parcel
	for _, j := range jobs {
		for k := range pagesOf(c.field, j.level, j.first) {
			if slot := c.slot(k); c.held[slot].key.Mip < 0 {
				c.held[slot].key = k
				parcels = append(parcels, gpu.Parcel{To: c.buffer, Offset: slot * pageBytes, Data: gpu.Bytes(c.field.Page(k))})
			}
		}
	}
	return d.Send(parcels...)
}

// supply uploads the pages that a tile and its apron read, and tells it where they are.
func (c *pageCache) supply(f *gpu.Frame, j job, t *layout.TileJob) {
	mip := mipFor(c.field, j.level)
	var at, perCell [2]layout.UVec2
	for axis, a := range groundAxes(c.field.Grid(mip)) {
		first, rise := a.locate(j.level, j.first[axis]-1)
		at[axis], perCell[axis] = words(first), words(rise)
		t.Samples[axis], t.Pages[axis] = int32(a.samples), int32(c.windows[mip].size[axis])
	}
	t.GroundX, t.GroundZ, t.PerCellX, t.PerCellZ = at[0], at[1], perCell[0], perCell[1]
	t.FirstPage = int32(c.windows[mip].first)
	for k := range pagesOf(c.field, j.level, j.first) {
		slot := c.slot(k)
		if c.held[slot].key != k {
			f.Upload(c.buffer, slot*pageBytes, gpu.Bytes(c.field.Page(k)))
		}
		c.held[slot] = heldPage{k, c.batch}
	}
}

func words(v int64) layout.UVec2 {
	return layout.UVec2{uint32(v), uint32(v >> 32)}
}
