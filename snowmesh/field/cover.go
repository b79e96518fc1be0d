package field

import (
	"math"

	"github.com/firn/firn/internal/heightmap"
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

// cover returns the depth of snow at each sample, as a multiple of the depth on
// level, open ground.
func (g *ground) cover(s Snow) heightmap.Map {
	m := g.mips[0]
	out := heightmap.New(m.W, m.H)
	around := heightmap.Blur.Apply(m, heightmap.Extend)
	dx, dz, line := float32(g.dx), float32(g.dz), float32(s.Line)
	cell := heightmap.Sqrt(dx * dz)
	// A coarse raster understates the slope of the cliffs between its samples.
	steepening := float32(math.Pow(heightmap.Clamp(float64(cell)/15, 1, 6), 0.22))
	drifting := float32(s.Drifting())

	heightmap.Bands(m.H, func(first, end int) {
		shelter := make([]float32, m.W)
		for j := first; j < end; j++ {
			if drifting > 0 {
				g.shelter(shelter, j, s.WindFrom)
			}
			row, mean := out.Row(j), around.Row(j)
			for i, y := range m.Row(j) {
				di, dj := m.Gradient(i, j)
				slope := steepening * heightmap.Sqrt(di*di/(dx*dx)+dj*dj/(dz*dz))
				// From -1 in a gully to 1 on a crest.
				convex := saturate((y - mean[i]) / (0.08 * cell))
				// From -1 facing the wind to 1 in the lee.
				lee := drifting * saturate(shelter[i]/0.35)
				c := heightmap.Clamp((1-0.35*convex)*(1+0.9*lee), 0, deepestDrift)
				if slope > 0.6*slideSlope {
					// Exposed ground sheds snow sooner. Luck stands in for ledges too small for the raster.
					share := held(slope * (1 + 0.17*(convex-lee) + 0.12*patches(i, j)))
					// Thin snow has little to drift.
					c = heightmap.Mix(1, c, share) * share * heightmap.Smoothstep(bareSlope, 0.88*bareSlope, slope)
				}
				if y < line {
					// Deep snow is the last to melt.
					below := (line - y) / lineFade
					c *= heightmap.Smoothstep(1, 0, below*(1.4-0.4*saturate(c-1+patches(i, j))))
				}
				row[i] = c
			}
		}
	})
	return out
}

// held is the share of snow that stays on a slope. Most of it slides off within a
// few degrees. The rest lodges on ledges and dwindles slowly, which leaves a wide
// band where rock shows through.
func held(slope float32) float32 {
	const lodged = 0.38
	return (1-lodged)*heightmap.Smoothstep(1.25*slideSlope, 0.9*slideSlope, slope) +
		lodged*heightmap.Smoothstep(1.1*bareSlope, slideSlope, slope)
}

// patches is noise a few samples across.
func patches(i, j int) float32 {
	return heightmap.Fractal(float32(i)/3.1, float32(j)/3.1, 2, 7)
}

// saturate squeezes v into the range from -1 to 1, with a slope of 1 at 0.
func saturate(v float32) float32 { return v / heightmap.Sqrt(1+v*v) }

// shelter gives row j of Winstral's index Sx, as a tangent: the steepest rise
// from each sample to the ground upwind of it. It is negative where the ground
// is exposed.
func (g *ground) shelter(out []float32, j int, windFrom float64) {
	m := g.mips[0]
	row := m.Row(j)
	sin, cos := math.Sincos(windFrom * math.Pi / 180)
	du, dv := sin/g.dx, -cos/g.dz // samples per metre
	nearest := 1 / max(math.Abs(du), math.Abs(dv))
	for i := range out {
		out[i] = -math.MaxFloat32
	}
	for distance := nearest; ; distance *= 2 {
		u, v := math.Floor(du*distance), math.Floor(dv*distance)
		s, t := float32(du*distance-u), float32(dv*distance-v)
		north, south := m.Row(j+int(v)), m.Row(j+int(v)+1)
		perMetre := float32(1 / distance)
		for i, y := range row {
			w, e := heightmap.Clamp(i+int(u), 0, m.W-1), heightmap.Clamp(i+int(u)+1, 0, m.W-1)
			upwind := heightmap.Mix(heightmap.Mix(north[w], north[e], s), heightmap.Mix(south[w], south[e], s), t)
			if rise := (upwind - y) * perMetre; rise > out[i] {
				out[i] = rise
			}
		}
		if again := 2*distance <= shelterReach; !again {
			return
		}
	}
}
