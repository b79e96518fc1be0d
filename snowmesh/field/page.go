package field

import (
	"sync"

	"github.com/firn/firn/internal/heightmap"
)

const (
	// PageSize is the number of cells that a page spans on each side.
	PageSize = 64
	// PageSide is the number of samples on each side of a page: enough to
	// interpolate anywhere in its cells.
	PageSide = PageSize + 3
	// HeightUnit is the unit of [Sample.Height], in metres.
	HeightUnit = 1.0 / 65536
)

// A Grid places the samples of one mip: sample (i, j) lies at x = X0 + i·DX,
// z = Z0 + j·DZ.
type Grid struct {
	Width, Height  int
	X0, Z0, DX, DZ float64
}

// A PageKey names the page whose first cell starts at sample (X, Z)·PageSize.
type PageKey struct{ Mip, X, Z int }

// A Sample is the ground and its snow at one point of a grid.
type Sample struct {
	Height int32   // in HeightUnits
	Cover  float32 // depth of snow, as a multiple of the depth on level, open ground
}

// A Page is a square of samples, row by row, starting one sample before its
// first cell on each axis. It must not be changed.
type Page struct{ Samples [PageSide * PageSide]Sample }

// Mips returns the number of resolutions. Each halves the one before, and the
// last has 2×2 samples or fewer.
func (f *Field) Mips() int { return len(f.ground.mips) }

// Grid returns the grid of a mip, from 0 to Mips()-1.
func (f *Field) Grid(mip int) Grid {
	g := f.ground
	scale := float64(int(1) << mip)
	dx, dz := g.dx*scale, g.dz*scale
	return Grid{g.mips[mip].W, g.mips[mip].H, g.lo.X() + dx/2, g.lo.Z() + dz/2, dx, dz}
}

// Page returns a page of a mip. Beyond the grid, the edge samples repeat.
func (f *Field) Page(k PageKey) *Page {
	if p := f.pages.get(k); p != nil {
		return p
	}
	p := f.cut(k)
	f.pages.put(k, p)
	return p
}

func (f *Field) cut(k PageKey) *Page {
	heights, cover := f.ground.mips[k.Mip], f.cover()[k.Mip]
	p := new(Page)
	for j := range PageSide {
		from := k.Z*PageSize - 1 + j
		y, c := heights.Row(from), cover.Row(from)
		for i := range PageSide {
			n := heightmap.Clamp(k.X*PageSize-1+i, 0, heights.W-1)
			p.Samples[j*PageSide+i] = Sample{int32(y[n] / HeightUnit), c[n]}
		}
	}
	return p
}

// maxPages caps the cache, at 18 MiB.
const maxPages = 512

// pageCache keeps the pages that were made last.
type pageCache struct {
	mutex sync.Mutex
	pages map[PageKey]*Page
	ring  [maxPages]PageKey
	next  int // the oldest entry of ring, once it is full
}

func (c *pageCache) get(k PageKey) *Page {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return c.pages[k]
}

func (c *pageCache) put(k PageKey, p *Page) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	switch {
	case c.pages == nil:
		c.pages = make(map[PageKey]*Page)
	case c.pages[k] != nil:
		return // another goroutine made the same page meanwhile
	case len(c.pages) == maxPages:
		delete(c.pages, c.ring[c.next])
	}
	c.pages[k], c.ring[c.next] = p, k
	c.next = (c.next + 1) % maxPages
}
