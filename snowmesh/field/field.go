// Package field is the ground and the snow on it, on the CPU. It answers
// questions about points, and cuts the same data into pages for the GPU.
//
// With height and cover interpolated by Catmull-Rom splines, the snow's depth is
//
//	lying = max(0, Depth + Fall·hours) · max(0, cover)
//	depth = max(0, lying + Relief · relief · min(1, lying/ReliefDepth))
//
// Between the two lines, obstacles thin what is lying, pile drifts on it and smooth its relief.
package field

import (
	"context"
	"math"
	"sync"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/assets/dem"
	"github.com/firn/firn/internal/heightmap"
	"github.com/firn/firn/internal/memo"
	"github.com/firn/firn/snowmesh/edit"
)

// Snow says how much snow there is and what shaped it.
type Snow struct {
	Depth     float64 // on level, open ground, in metres
	Relief    float64 // scales dunes, sastrugi and ripples; 0 is smooth
	WindFrom  float64 // degrees clockwise from north
	WindSpeed float64 // m/s; 0 makes no drifts
	Line      float64 // the snow thins out below this elevation; -Inf for none
	Fall      float64 // metres per hour; negative melts
}

// Amount is the depth on level, open ground at a time.
func (s Snow) Amount(seconds float64) float64 { return max(0, s.Depth+s.Fall*seconds/3600) }

// Drifting is how strongly the wind moves snow. It is 0 in a calm, and nears 1 in a gale.
func (s Snow) Drifting() float64 {
	speed := max(0, s.WindSpeed)
	return speed / (speed + 6)
}

// A Field is a terrain under snow. It is immutable and safe for concurrent use. A large terrain
// is read by window, so a query may wait for the disk unless its page is held.
type Field struct {
	ground *ground
	snow   Snow
	wind   [2]int32
	cover  func() []heightmap.Map // of the mips in memory; worked out on first use
	pages  *memo.Cache[PageKey, *Page]
	coarse *Field // the mips in memory, if there are others
	pads   padIndex

	obstacles     *obstacleSet // nil for none
	edits         *edit.Store  // likewise
	obstaclePages []ObstaclePages
}

// Options says how a large terrain is read. Any field may be zero.
type Options struct {
	// WholeSamples is the largest raster that is held in memory; 0 means 4,096².
	WholeSamples int
	// CacheFolder keeps the pyramids of files that have no overviews; empty means firn/pyramids in
	// the user's cache folder.
	CacheFolder string
	// Progress hears how many rows of such a pyramid are built.
	Progress func(done, total int)
	// Warn hears of samples that cannot be read. It may be called at any time, on any goroutine.
	Warn func(string)
}

// New is [Open] with no options.
func New(src dem.Source, s Snow) (*Field, error) {
	return Open(context.Background(), src, s, Options{})
}

// Open lays snow on src, with its voids filled. It reads all of a small raster, and only a coarse
// overview of a large one.
func Open(ctx context.Context, src dem.Source, s Snow, o Options) (*Field, error) {
	g, err := loadGround(ctx, src, o)
	if err != nil {
		return nil, err
	}
	return g.under(s), nil
}

func (g *ground) under(s Snow) *Field {
	f := &Field{ground: g, snow: s, wind: windAxis(s.WindFrom)}
	if g.base > 0 {
		f.coarse = g.coarse().under(s)
		f.cover = f.coarse.cover
	} else {
		f.cover = sync.OnceValue(func() []heightmap.Map { return halvings(g.cover(s), heightmap.HalveSoft) })
	}
	f.pages = memo.New(idlePages*PageBytes, func(k PageKey) (*Page, int) { return f.cut(k), PageBytes })
	return f
}

// Paged reports whether the terrain is too large to hold, and so is read by window.
func (f *Field) Paged() bool { return f.coarse != nil }

// Coarse returns the part of a paged field that is in memory: an overview of the same ground, with
// its pads and no obstacles, whose queries never wait. It suits a survey of the whole terrain. Any
// other field returns itself.
func (f *Field) Coarse() *Field {
	if f.coarse == nil {
		return f
	}
	other := *f.coarse
	other.snow, other.pads = f.snow, f.pads
	return &other
}

// CoarseGround is Coarse().Ground.
func (f *Field) CoarseGround(x, z float64) float64 {
	if f.coarse == nil {
		return f.Ground(x, z)
	}
	return f.pads.level(x, z, f.coarse.heightAt(x, z))
}

// WithSnow returns the same ground under other snow. Unless the wind or the snow
// line differs, the two fields share their pages as well.
func (f *Field) WithSnow(s Snow) *Field {
	if s.WindFrom != f.snow.WindFrom || s.WindSpeed != f.snow.WindSpeed || s.Line != f.snow.Line {
		other := f.ground.under(s)
		other.pads, other.obstacles, other.edits = f.pads, f.obstacles, f.edits
		other.obstaclePages = f.obstaclePages
		return other
	}
	other := *f
	other.snow = s
	return &other
}

// Snow returns the snow that the field was made with.
func (f *Field) Snow() Snow { return f.snow }

// Bounds returns the outer edges of the raster, and a range of y that holds the
// ground at every mip.
func (f *Field) Bounds() (lo, hi mgl64.Vec3) {
	lo, hi = f.ground.lo, f.ground.hi
	if len(f.pads.list) > 0 {
		lo[1], hi[1] = min(lo[1], f.pads.lowest), max(hi[1], f.pads.highest)
	}
	return lo, hi
}

// Ground returns the elevation under the snow, pads included. Beyond the outermost samples,
// their heights go on for ever.
func (f *Field) Ground(x, z float64) float64 {
	return f.pads.level(x, z, f.heightAt(x, z))
}

// Depth returns the depth of the snow at a time, with drifts, relief and edits.
func (f *Field) Depth(x, z, seconds float64) float64 { return f.DepthOn(0, x, z, seconds) }

// freshOn is DepthOn before any edit.
func (f *Field) freshOn(level int, x, z, seconds float64) float64 {
	return f.lieAt(level, x, z).depth(f.snow.Amount(seconds))
}

// Surface returns the elevation of the top of the snow at a time.
func (f *Field) Surface(x, z, seconds float64) float64 {
	return f.Ground(x, z) + f.Depth(x, z, seconds)
}

// Real reports whether a point lies on a sample that the source had, and neither
// on filled ground nor beyond the bounds.
func (f *Field) Real(x, z float64) bool {
	g := f.ground
	if inside := math.Abs(x) <= g.hi.X() && math.Abs(z) <= g.hi.Z(); !inside {
		return false
	}
	u, v := g.locate(x, z)
	i, j := min(int(u+0.5), g.grids[0].Width-1), min(int(v+0.5), g.grids[0].Height-1)
	if g.fine != nil {
		return !g.fine.void(i, j)
	}
	return g.void == nil || !g.void[j*g.mips[0].W+i]
}
