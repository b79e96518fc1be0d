package snowmesh

import (
	"math"
	"unsafe"

	"github.com/firn/firn/internal/gpu"
	"github.com/firn/firn/shaders/layout"
	"github.com/firn/firn/snowmesh/field"
)

const pageBytes = int(unsafe.Sizeof(field.Page{}))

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
// around, and is wide enough for all the tiles that one frame can build.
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
	for i := range windows {
		windows[i].first = pages
		pages += windows[i].size[0] * windows[i].size[1]
	}
	return windows, pages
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

// pageCache keeps ground pages on the GPU for the build pass.
type pageCache struct {
	field   *field.Field
	buffer  *gpu.Buffer
	windows []pageWindow
	held    []field.PageKey
}

func newPageCache(s *gpu.Scope, f *field.Field, p *pyramid) *pageCache {
	windows, pages := pageWindows(f, p)
	c := &pageCache{f, s.Buffer("pages", pages*pageBytes), windows, make([]field.PageKey, pages)}
	for i := range c.held {
		c.held[i].Mip = -1
	}
	return c
}

// supply uploads the pages that a tile and its apron read, and tells it where they are.
func (c *pageCache) supply(f *gpu.Frame, t *layout.TileJob) {
	level := int(t.Level)
	mip := mipFor(c.field, level)
	window := c.windows[mip]
	var pages [2]span
	var at, perCell [2]layout.UVec2
	for axis, a := range groundAxes(c.field.Grid(mip)) {
		first, rise := a.locate(level, int(t.First[axis])-1)
		pages[axis] = span{a.page(first), a.page(first + (layout.TileSide+1)*rise)}
		at[axis], perCell[axis] = words(first), words(rise)
		t.Samples[axis], t.Pages[axis] = int32(a.samples), int32(window.size[axis])
	}
	t.GroundX, t.GroundZ, t.PerCellX, t.PerCellZ = at[0], at[1], perCell[0], perCell[1]
	t.FirstPage = int32(window.first)

	for z := pages[1].first; z <= pages[1].last; z++ {
		for x := pages[0].first; x <= pages[0].last; x++ {
			slot := window.first + z%window.size[1]*window.size[0] + x%window.size[0]
			if k := (field.PageKey{Mip: mip, X: x, Z: z}); c.held[slot] != k {
				f.Upload(c.buffer, slot*pageBytes, gpu.Bytes(c.field.Page(k)))
				c.held[slot] = k
			}
		}
	}
}

func words(v int64) layout.UVec2 {
	return layout.UVec2{uint32(v), uint32(v >> 32)}
}
