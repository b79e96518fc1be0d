package field

import (
	"image"
	"unsafe"

	"github.com/firn/firn/internal/calc"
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

func (g Grid) bounds() image.Rectangle { return image.Rect(0, 0, g.Width, g.Height) }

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

// PageBytes is the size of a page.
const PageBytes = int(unsafe.Sizeof(Page{}))

// idlePages caps the pages that are kept while nothing holds them, at 18 MiB.
const idlePages = 512

// Mips returns the number of resolutions. Each halves the one before, and the
// last has 2×2 samples or fewer.
func (f *Field) Mips() int { return len(f.ground.grids) }

// Grid returns the grid of a mip, from 0 to Mips()-1.
func (f *Field) Grid(mip int) Grid { return f.ground.grids[mip] }

// Page returns a page of a mip, and makes it first if it must. It depends on the source, the wind
// and the snow line, and on nothing else. Beyond the grid, the edge samples repeat.
func (f *Field) Page(k PageKey) *Page { return f.pages.Get(k) }

// HoldPage makes a page and keeps it in memory, so that no query waits for it, until ReleasePage.
func (f *Field) HoldPage(k PageKey) { f.pages.Hold(k) }

// ReleasePage ends one HoldPage.
func (f *Field) ReleasePage(k PageKey) { f.pages.Release(k) }

// SharesPages reports whether two fields have the very same pages.
func (f *Field) SharesPages(other *Field) bool { return f.pages == other.pages }

func (f *Field) cut(k PageKey) *Page {
	g, p := f.ground, new(Page)
	corner := image.Pt(k.X*PageSize-1, k.Z*PageSize-1)
	var buffers [3][PageSide * PageSide]float32
	heights, cover := heightmap.Map{W: PageSide, H: PageSide, V: buffers[0][:]}, heightmap.Map{W: PageSide, H: PageSide, V: buffers[1][:]}
	g.gather(heights, k.Mip, corner)
	if grid := g.grids[k.Mip].bounds(); k.Mip >= g.base {
		copyWindow(cover, corner, f.cover()[k.Mip-g.base], image.Point{}, grid)
	} else {
		inside := nearest(image.Rect(0, 0, PageSide, PageSide).Add(corner), grid)
		piece := heightmap.Map{W: inside.Dx(), H: inside.Dy(), V: buffers[2][:inside.Dx()*inside.Dy()]}
		g.coverIn(piece, k.Mip, inside.Min, f.snow)
		copyWindow(cover, corner, piece, inside.Min, grid)
	}
	for n := range p.Samples {
		p.Samples[n] = Sample{int32(heights.V[n] / HeightUnit), cover.V[n]}
	}
	return p
}

// nearest returns the samples of a grid that a window shows, once the grid's edge repeats.
func nearest(window, grid image.Rectangle) image.Rectangle {
	w, h := grid.Dx(), grid.Dy()
	return image.Rect(calc.Clamp(window.Min.X, 0, w-1), calc.Clamp(window.Min.Y, 0, h-1),
		calc.Clamp(window.Max.X, 1, w), calc.Clamp(window.Max.Y, 1, h))
}

// A spot is a point among the samples of mip 0: the sample before it, and the way to the next.
type spot struct {
	i, j int
	s, t float64
}

func (g *ground) spotAt(x, z float64) (p spot) {
	u, v := g.locate(x, z)
	p.i, p.s = heightmap.Split(u, g.grids[0].Width)
	p.j, p.t = heightmap.Split(v, g.grids[0].Height)
	return p
}

func (p spot) page() PageKey { return PageKey{0, p.i / PageSize, p.j / PageSize} }

// among interpolates the 4×4 samples around the spot.
func (p spot) among(samples *[16]float32) float64 {
	return heightmap.Map{W: 4, H: 4, V: samples[:]}.Cubic(1+p.s, 1+p.t)
}

// in returns the 4×4 samples around the spot, from its page.
func (p spot) in(page *Page) (heights, cover [16]float32) {
	first := p.j%PageSize*PageSide + p.i%PageSize
	for n := range heights {
		s := page.Samples[first+n/4*PageSide+n%4]
		heights[n], cover[n] = float32(s.Height)*HeightUnit, s.Cover
	}
	return heights, cover
}

// heightAt is the ground before pads level it. Where it finds no page it makes none, since cover
// costs more than heights.
func (f *Field) heightAt(x, z float64) float64 {
	g := f.ground
	if g.base == 0 {
		return g.mips[0].Cubic(g.locate(x, z))
	}
	var heights [16]float32
	p := g.spotAt(x, z)
	if page, ok := f.pages.Peek(p.page()); ok {
		heights, _ = p.in(page)
	} else {
		g.gather(heightmap.Map{W: 4, H: 4, V: heights[:]}, 0, image.Pt(p.i-1, p.j-1))
	}
	return p.among(&heights)
}

func (f *Field) coverAt(x, z float64) float64 {
	if f.ground.base == 0 {
		return f.cover()[0].Cubic(f.ground.locate(x, z))
	}
	p := f.ground.spotAt(x, z)
	_, cover := p.in(f.Page(p.page()))
	return p.among(&cover)
}
