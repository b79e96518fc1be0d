package field

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/assets/dem"
	"github.com/firn/firn/internal/calc"
	"github.com/firn/firn/internal/heightmap"
	"github.com/firn/firn/internal/parallel"
	"github.com/firn/firn/internal/pyramid"
)

const (
	// wholeSamples is the largest raster that is held in memory, unless the options say otherwise.
	wholeSamples = 1 << 24
	// overviewSamples caps the mip of a larger one that is held. It must be quick to read, as
	// nothing can be placed without it.
	overviewSamples = 1 << 18
	// maxExtent caps a raster's width in metres, so that 1/32 m cells count in an int32.
	maxExtent = 2e7
)

// ground is the part of a field that no snow setting changes. The mips from base on are in
// memory, and the finer ones are read by window.
type ground struct {
	grids  []Grid // of every mip
	base   int
	mips   []heightmap.Map // from base on; metres, in whole HeightUnits
	void   []bool          // per sample of mips[0]; nil when nothing was filled
	fine   *windows        // nil if base is 0
	lo, hi mgl64.Vec3
}

func loadGround(ctx context.Context, src dem.Source, o Options) (*ground, error) {
	w, h := src.Size()
	dx, dz := src.Cell()
	width, depth := float64(w)*dx, float64(h)*dz
	if sane := w > 0 && h > 0 && width > 0 && depth > 0 && max(width, depth) <= maxExtent; !sane {
		return nil, fmt.Errorf("the terrain is %g × %g m, and each side must be above 0 and at most %g km; check terrain.size and terrain.cell",
			width, depth, maxExtent/1000)
	}
	levels := []dem.Source{src}
	if whole := cmp.Or(o.WholeSamples, wholeSamples); w > whole/h {
		var err error
		levels, err = pyramid.Levels(ctx, src, min(whole, overviewSamples), pyramid.Options{Folder: o.CacheFolder, Progress: o.Progress, Warn: o.Warn})
		if err != nil {
			return nil, err
		}
	}
	g := &ground{base: len(levels) - 1, lo: mgl64.Vec3{-width / 2, 0, -depth / 2}, hi: mgl64.Vec3{width / 2, 0, depth / 2}}
	for _, level := range levels {
		w, h = level.Size()
		dx, dz = level.Cell()
		g.addGrid(w, h, dx, dz)
	}
	heights := heightmap.New(w, h)
	if err := levels[g.base].Read(image.Rect(0, 0, w, h), heights.V); err != nil {
		return nil, err
	}
	if g.void = findVoids(heights); g.void != nil && !slices.Contains(g.void, false) {
		return nil, errors.New("the terrain has no valid height; check its no-data value and its unit with gdalinfo -stats")
	}
	step := float32(src.Step())
	if step == 0 && g.inWholeMetres(levels[0], heights) {
		step = 1
	}
	g.hold(heights, step)
	if g.base > 0 {
		g.fine = newWindows(g, levels[:g.base], step, o.Warn)
	}
	return g, nil
}

func (g *ground) addGrid(w, h int, dx, dz float64) {
	g.grids = append(g.grids, Grid{w, h, g.lo.X() + dx/2, g.lo.Z() + dz/2, dx, dz})
}

// inWholeMetres judges a raster that is not held by the samples around its summit, where the
// ground is least likely to be level.
func (g *ground) inWholeMetres(finest dem.Source, held heightmap.Map) bool {
	if g.base == 0 {
		return allWhole(held)
	}
	summit, highest := 0, float32(math.Inf(-1))
	for n, y := range held.V {
		if y > highest {
			summit, highest = n, y
		}
	}
	at := image.Pt(summit%held.W*g.grids[0].Width/held.W, summit/held.W*g.grids[0].Height/held.H)
	area := chunkKey{0, at.X / chunkSide, at.Y / chunkSide}.area().Intersect(g.grids[0].bounds())
	m := heightmap.New(area.Dx(), area.Dy())
	if finest.Read(area, m.V) != nil {
		return false // whoever needs these samples will be told
	}
	m.V = slices.DeleteFunc(m.V, isVoid)
	return len(m.V) > 0 && allWhole(m) && slices.Min(m.V) < slices.Max(m.V)
}

// hold repairs the base mip, and makes the coarser ones and the range of heights.
func (g *ground) hold(heights heightmap.Map, step float32) {
	if g.void != nil {
		fillVoids(heights, g.void)
	}
	if step > 0 {
		heights = removeTerraces(heights, step)
	}
	g.mips = halvings(heights, heightmap.HalveSharp)
	lo, hi := float32(math.Inf(1)), float32(math.Inf(-1))
	for n, m := range g.mips {
		if last := g.grids[len(g.grids)-1]; n > 0 {
			g.addGrid(m.W, m.H, 2*last.DX, 2*last.DZ)
		}
		parallel.Rows(m.H, func(j int) { roundToUnits(m.Row(j), -math.MaxInt16, math.MaxInt16) })
		a, b := splineRange(m)
		lo, hi = min(lo, a), max(hi, b)
	}
	g.lo[1], g.hi[1] = float64(lo), float64(hi)
	if held := g.grids[g.base]; g.base > 0 {
		// Peaks and pits that the held mip is too coarse to show.
		const leastUnseen = 100 // m
		unseen := math.Ceil(max(4*max(held.DX, held.DZ), (g.hi[1]-g.lo[1])/8, leastUnseen))
		g.lo[1], g.hi[1] = math.Floor(g.lo[1]-unseen), math.Ceil(g.hi[1]+unseen)
	}
}

// coarse returns the part of the ground that is in memory.
func (g *ground) coarse() *ground {
	return &ground{grids: g.grids[g.base:], mips: g.mips, void: g.void, lo: g.lo, hi: g.hi}
}

// gather copies the window of a mip that starts at a corner. Beyond the grid, its edge repeats.
func (g *ground) gather(into heightmap.Map, mip int, corner image.Point) {
	if mip >= g.base {
		copyWindow(into, corner, g.mips[mip-g.base], image.Point{}, g.grids[mip].bounds())
		return
	}
	g.fine.gather(into, mip, corner)
}

// copyWindow copies to a window what a piece of a grid holds of it, and what lies beyond the
// edges that the piece shares with the grid. Each map comes with the place of its first sample.
func copyWindow(window heightmap.Map, corner image.Point, piece heightmap.Map, origin image.Point, grid image.Rectangle) {
	shift := origin.Sub(corner) // from the piece to the window
	west, east := calc.Clamp(shift.X, 0, window.W), calc.Clamp(shift.X+piece.W, 0, window.W)
	north, south := max(shift.Y, 0), min(shift.Y+piece.H, window.H)
	if origin.Y == 0 {
		north = 0
	}
	if origin.Y+piece.H == grid.Max.Y {
		south = window.H
	}
	for j := north; j < south; j++ {
		to, from := window.Row(j), piece.Row(j-shift.Y)
		if west < east {
			copy(to[west:east], from[west-shift.X:])
		}
		for i := 0; origin.X == 0 && i < west; i++ {
			to[i] = from[0]
		}
		for i := east; origin.X+piece.W == grid.Max.X && i < window.W; i++ {
			to[i] = from[piece.W-1]
		}
	}
}

// locate returns the column and row of a point on mip 0.
func (g *ground) locate(x, z float64) (u, v float64) {
	return (x-g.lo[0])/g.grids[0].DX - 0.5, (z-g.lo[2])/g.grids[0].DZ - 0.5
}

// halvings halves m until it is 2×2 or less.
func halvings(m heightmap.Map, halve heightmap.Filter) []heightmap.Map {
	mips := []heightmap.Map{m}
	for m.W > 2 || m.H > 2 {
		m = halve.Apply(m, heightmap.Repeat)
		mips = append(mips, m)
	}
	return mips
}

// roundToUnits makes heights those that a page can hold, within a range.
func roundToUnits(heights []float32, lo, hi float64) {
	for i, v := range heights {
		heights[i] = float32(math.RoundToEven(calc.Clamp(float64(v), lo, hi)/HeightUnit) * HeightUnit)
	}
}

// splineRange bounds the Catmull-Rom surface through m by the control points of
// its Bézier patches, which lie a third of a tangent from each sample.
func splineRange(m heightmap.Map) (lo, hi float32) {
	los, his := make([]float32, m.H), make([]float32, m.H)
	parallel.Rows(m.H, func(j int) {
		north, row, south := m.Row(j-1), m.Row(j), m.Row(j+1)
		lo, hi := row[0], row[0]
		for i, v := range row {
			w, e := max(i-1, 0), min(i+1, m.W-1)
			twist := (south[e] - south[w]) - (north[e] - north[w])
			reach := (calc.Abs(row[e]-row[w])+calc.Abs(south[i]-north[i]))/6 + calc.Abs(twist)/36
			if v-reach < lo {
				lo = v - reach
			}
			if v+reach > hi {
				hi = v + reach
			}
		}
		los[j], his[j] = lo, hi
	})
	return slices.Min(los), slices.Max(his)
}
