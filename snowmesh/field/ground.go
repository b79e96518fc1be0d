package field

import (
	"errors"
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/assets/dem"
	"github.com/firn/firn/internal/heightmap"
)

const (
	// maxSamples caps the raster, all of which is held in memory.
	maxSamples = 1 << 27
	// maxExtent caps its width in metres, so that 1/32 m cells count in an int32.
	maxExtent = 2e7
)

// ground is the part of a field that no snow setting changes.
type ground struct {
	mips   []heightmap.Map // metres, in whole HeightUnits
	void   []bool          // per sample of mip 0; nil when nothing was filled
	dx, dz float64         // metres between samples of mip 0
	lo, hi mgl64.Vec3
}

func loadGround(src dem.Source) (*ground, error) {
	w, h := src.Size()
	dx, dz := src.Cell()
	width, depth := float64(w)*dx, float64(h)*dz
	if sane := w > 0 && h > 0 && width > 0 && depth > 0 && max(width, depth) <= maxExtent; !sane {
		return nil, fmt.Errorf("the terrain is %g × %g m, and each side must be above 0 and at most %g km; check terrain.size and terrain.cell",
			width, depth, maxExtent/1000)
	}
	if w > maxSamples/h {
		percent := max(1, int(100*math.Sqrt(maxSamples/(float64(w)*float64(h)))))
		return nil, fmt.Errorf("the terrain has %d × %d samples, over the limit of %d; shrink it with: gdal_translate -r average -outsize %d%% %[4]d%% IN.tif OUT.tif",
			w, h, maxSamples, percent)
	}
	heights := heightmap.New(w, h)
	if err := src.Read(image.Rect(0, 0, w, h), heights.V); err != nil {
		return nil, err
	}

	g := &ground{dx: dx, dz: dz, void: findVoids(heights)}
	step := float32(src.Step())
	if step == 0 && allWhole(heights) {
		step = 1
	}
	if g.void != nil {
		if !slices.Contains(g.void, false) {
			return nil, errors.New("the terrain has no valid height; check its no-data value and its unit with gdalinfo -stats")
		}
		fillVoids(heights, g.void)
	}
	if step > 0 {
		heights = removeTerraces(heights, step)
	}

	g.mips = pyramid(heights, heightmap.HalveSharp)
	lo, hi := float32(math.Inf(1)), float32(math.Inf(-1))
	for _, m := range g.mips {
		roundToUnits(m)
		a, b := splineRange(m)
		lo, hi = min(lo, a), max(hi, b)
	}
	g.lo = mgl64.Vec3{-width / 2, float64(lo), -depth / 2}
	g.hi = mgl64.Vec3{width / 2, float64(hi), depth / 2}
	return g, nil
}

// locate returns the column and row of a point on mip 0.
func (g *ground) locate(x, z float64) (u, v float64) {
	return (x-g.lo[0])/g.dx - 0.5, (z-g.lo[2])/g.dz - 0.5
}

// pyramid halves m until it is 2×2 or less.
func pyramid(m heightmap.Map, halve heightmap.Filter) []heightmap.Map {
	mips := []heightmap.Map{m}
	for m.W > 2 || m.H > 2 {
		m = halve.Apply(m, heightmap.Repeat)
		mips = append(mips, m)
	}
	return mips
}

// roundToUnits makes the heights those that a page can hold.
func roundToUnits(m heightmap.Map) {
	const limit = math.MaxInt16
	heightmap.Rows(m.H, func(j int) {
		row := m.Row(j)
		for i, v := range row {
			row[i] = float32(math.RoundToEven(heightmap.Clamp(float64(v), -limit, limit)/HeightUnit) * HeightUnit)
		}
	})
}

// splineRange bounds the Catmull-Rom surface through m by the control points of
// its Bézier patches, which lie a third of a tangent from each sample.
func splineRange(m heightmap.Map) (lo, hi float32) {
	los, his := make([]float32, m.H), make([]float32, m.H)
	heightmap.Rows(m.H, func(j int) {
		north, row, south := m.Row(j-1), m.Row(j), m.Row(j+1)
		lo, hi := row[0], row[0]
		for i, v := range row {
			w, e := max(i-1, 0), min(i+1, m.W-1)
			twist := (south[e] - south[w]) - (north[e] - north[w])
			reach := (heightmap.Abs(row[e]-row[w])+heightmap.Abs(south[i]-north[i]))/6 + heightmap.Abs(twist)/36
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
