package field

import (
	"image"
	"math"
	"slices"
	"sync"

	"github.com/firn/firn/internal/calc"
	"github.com/firn/firn/internal/heightmap"
	"github.com/firn/firn/internal/parallel"
)

// CoverMax bounds the interpolated cover: a Catmull-Rom surface overshoots its
// samples by at most 9/32 of their range.
const CoverMax = deepestDrift * (1 + 9.0/32)

const (
	// deepestDrift bounds the cover of a sample.
	deepestDrift = 2
	// Snow slides off at about the first slope and none stays at the second.
	// Both are rise over run: 38° and 59°.
	slideSlope, bareSlope = 0.78, 1.65
	// shelterReach is how far upwind the ground gives shelter, in metres.
	shelterReach = 160
	// lineFade is how far below the snow line the last patches lie, in metres.
	lineFade = 200
)

// cover returns the depth of snow at each sample of the base mip, as a multiple of the depth on
// level, open ground.
func (g *ground) cover(s Snow) heightmap.Map {
	out := heightmap.New(g.mips[0].W, g.mips[0].H)
	parallel.Bands(out.H, func(first, end int) {
		g.coverIn(heightmap.Map{W: out.W, H: end - first, V: out.V[first*out.W : end*out.W]}, g.base, image.Pt(0, first), s)
	})
	return out
}

// scratch is the maps that working out a window of cover takes.
type scratch struct{ heights, around, shelter, upwind heightmap.Map }

var scratches = sync.Pool{New: func() any { return new(scratch) }}

// resized reuses a map's memory. What it holds is undefined.
func resized(m *heightmap.Map, w, h int) heightmap.Map {
	*m = heightmap.Map{W: w, H: h, V: slices.Grow(m.V[:0], w*h)[:w*h]}
	return *m
}

// coverIn works out the cover in a window inside a mip. A sample gets the same bits in any window.
func (g *ground) coverIn(out heightmap.Map, mip int, corner image.Point, s Snow) {
	const blurReach = 2
	room := scratches.Get().(*scratch)
	defer scratches.Put(room)
	grid := g.grids[mip]
	wider := image.Rect(0, 0, out.W, out.H).Add(corner).Inset(-blurReach).Intersect(grid.bounds())
	m, around := resized(&room.heights, wider.Dx(), wider.Dy()), resized(&room.around, wider.Dx(), wider.Dy())
	g.gather(m, mip, wider.Min)
	heightmap.Blur.Alone(around, m, heightmap.Extend)

	dx, dz, line := float32(grid.DX), float32(grid.DZ), float32(s.Line)
	cell := calc.Sqrt(dx * dz)
	// A coarse raster understates the slope of the cliffs between its samples.
	steepening := float32(math.Pow(calc.Clamp(float64(cell)/15, 1, 6), 0.22))
	drifting := float32(s.Drifting())
	shelter := resized(&room.shelter, m.W, m.H)
	if clear(shelter.V); drifting > 0 {
		g.shelter(room, mip, wider.Min, s.WindFrom)
	}
	inset := corner.Sub(wider.Min)
	for j := range out.H {
		row, mean, sheltered := out.Row(j), around.Row(inset.Y + j)[inset.X:], shelter.Row(inset.Y + j)[inset.X:]
		for i, y := range m.Row(inset.Y + j)[inset.X:][:out.W] {
			di, dj := m.Gradient(inset.X+i, inset.Y+j)
			slope := steepening * calc.Sqrt(di*di/(dx*dx)+dj*dj/(dz*dz))
			// From -1 in a gully to 1 on a crest.
			convex := saturate((y - mean[i]) / (0.08 * cell))
			// From -1 facing the wind to 1 in the lee.
			lee := drifting * saturate(sheltered[i]/0.35)
			c := calc.Clamp((1-0.35*convex)*(1+0.9*lee), 0, deepestDrift)
			if slope > 0.6*slideSlope {
				// Exposed ground sheds snow sooner. Luck stands in for ledges too small for the raster.
				share := held(slope * (1 + 0.17*(convex-lee) + 0.12*patches(corner.X+i, corner.Y+j)))
				// Thin snow has little to drift.
				c = calc.Mix(1, c, share) * share * calc.Smoothstep(bareSlope, 0.88*bareSlope, slope)
			}
			if y < line {
				// Deep snow is the last to melt.
				below := (line - y) / lineFade
				c *= calc.Smoothstep(1, 0, below*(1.4-0.4*saturate(c-1+patches(corner.X+i, corner.Y+j))))
			}
			row[i] = c
		}
	}
}

// held is the share of snow that stays on a slope. Most of it slides off within a
// few degrees. The rest lodges on ledges and dwindles slowly, which leaves a wide
// band where rock shows through.
func held(slope float32) float32 {
	const lodged = 0.38
	return (1-lodged)*calc.Smoothstep(1.25*slideSlope, 0.9*slideSlope, slope) +
		lodged*calc.Smoothstep(1.1*bareSlope, slideSlope, slope)
}

// patches is noise a few samples across.
func patches(i, j int) float32 {
	return heightmap.Fractal(float32(i)/3.1, float32(j)/3.1, 2, 7)
}

// saturate squeezes v into the range from -1 to 1, with a slope of 1 at 0.
func saturate(v float32) float32 { return v / calc.Sqrt(1+v*v) }

// shelter gives Winstral's index Sx for the heights in room, as a tangent: the steepest rise
// from each sample to the ground upwind of it. It is negative where the ground is exposed.
func (g *ground) shelter(room *scratch, mip int, corner image.Point, windFrom float64) {
	m, upwind := room.heights, resized(&room.upwind, room.heights.W+1, room.heights.H+1)
	sin, cos := math.Sincos(windFrom * math.Pi / 180)
	du, dv := sin/g.grids[mip].DX, -cos/g.grids[mip].DZ // samples per metre
	for n := range room.shelter.V {
		room.shelter.V[n] = -math.MaxFloat32
	}
	for distance := 1 / max(math.Abs(du), math.Abs(dv)); ; distance *= 2 {
		u, v := math.Floor(du*distance), math.Floor(dv*distance)
		s, t := float32(du*distance-u), float32(dv*distance-v)
		g.gather(upwind, mip, corner.Add(image.Pt(int(u), int(v))))
		perMetre := float32(1 / distance)
		for j := range m.H {
			north, south, out := upwind.Row(j), upwind.Row(j+1), room.shelter.Row(j)
			for i, y := range m.Row(j) {
				there := calc.Mix(calc.Mix(north[i], north[i+1], s), calc.Mix(south[i], south[i+1], s), t)
				out[i] = max(out[i], (there-y)*perMetre)
			}
		}
		if !(2*distance <= shelterReach) {
			return
		}
	}
}
