package field

import (
	"image"
	"math"

	"github.com/firn/firn/internal/calc"
	"github.com/firn/firn/internal/heightmap"
)

// A mip that is read by window is repaired from the mip above it, which has settled everything
// broad. What is left takes a fixed number of local steps, so a sample gets the same bits in any
// window that reaches repairReach beyond it, and chunks meet with no seam.

const (
	// spreadPasses each carry the rim's detail one sample further into a void.
	spreadPasses = 8
	repairReach  = spreadPasses + 2*fairPasses + 1
)

// repair fills the voids of a window and smooths its terraces. Without invent, voids get the
// coarser ground and no detail.
func (w *windows) repair(m heightmap.Map, mip int, corner image.Point, invent bool) heightmap.Map {
	guess := w.enlarged(m.W, m.H, mip, corner)
	if void := findVoids(m); void != nil {
		var rough float32
		if invent {
			rough = w.rough / float32(int(1)<<(w.ground.base-1-mip))
		}
		fillFrom(m, guess, void, corner, rough, uint32(mip))
	}
	if w.step == 0 {
		return m
	}
	limit := heightmap.New(m.W, m.H)
	for n := range limit.V {
		limit.V[n] = w.step / 2
	}
	return fairWithin(guess, m, limit, func(n int, do func(int)) {
		for j := range n {
			do(j)
		}
	}, heightmap.Fair.Alone)
}

// enlarged interpolates the next mip at the samples of a window.
func (w *windows) enlarged(width, height, mip int, corner image.Point) heightmap.Map {
	fine, coarse := w.ground.grids[mip], w.ground.grids[mip+1]
	column := func(i int) float64 { return (float64(corner.X+i)+0.5)*fine.DX/coarse.DX - 0.5 }
	row := func(j int) float64 { return (float64(corner.Y+j)+0.5)*fine.DZ/coarse.DZ - 0.5 }
	const reach = 3 // of the splines, and of rounding towards zero
	area := image.Rect(int(column(0)), int(row(0)), int(column(width)), int(row(height))).Inset(-reach)
	above := heightmap.New(area.Dx(), area.Dy())
	w.ground.gather(above, mip+1, area.Min)
	// Fractions are rounded, so that taking the window's corner from them is exact.
	local := func(at float64, first int) float64 { return math.Round(at*(1<<20))/(1<<20) - float64(first) }
	out := heightmap.New(width, height)
	for j := range height {
		v, line := local(row(j), area.Min.Y), out.Row(j)
		for i := range line {
			line[i] = float32(above.Cubic(local(column(i), area.Min.X), v))
		}
	}
	return out
}

// fillFrom gives voids the guess, bent to meet the real ground at the rim, with one octave of ribs
// that fades in away from it.
func fillFrom(m, guess heightmap.Map, void []bool, corner image.Point, rough float32, seed uint32) {
	const spacing = 4 // of the ribs, in samples
	miss, known := heightmap.New(m.W, m.H), heightmap.New(m.W, m.H)
	for n, v := range m.V {
		if !void[n] {
			miss.V[n], known.V[n] = v-guess.V[n], 1
		}
	}
	miss, known = spread(miss, void), spread(known, void)
	for n := range m.V {
		if !void[n] {
			continue
		}
		i, j := n%m.W, n/m.W
		x, y := float32(corner.X+i)/spacing, float32(corner.Y+j)/spacing
		di, dj := guess.Gradient(i, j)
		rise := calc.Sqrt(di*di+dj*dj) + 1e-9
		ribs, _ := heightmap.Gullies(x, y, di/rise, dj/rise, seed)
		// Level ground has no fall line for ribs to follow.
		shape := ribs*calc.Smoothstep(0, 2*rough+1e-9, rise) + 1.3*heightmap.Fractal(x, y, 1, seed)
		m.V[n] = guess.V[n] + miss.V[n] + rough*shape*calc.Smoothstep(0.7, 0, known.V[n])
	}
}

// spread gives each void the mean of its neighbours, again and again. It overwrites m.
func spread(m heightmap.Map, void []bool) heightmap.Map {
	next := heightmap.New(m.W, m.H)
	copy(next.V, m.V)
	for range spreadPasses {
		for j := range m.H {
			north, row, south, out := m.Row(j-1), m.Row(j), m.Row(j+1), next.Row(j)
			for i, isVoid := range void[j*m.W:][:m.W] {
				if isVoid {
					out[i] = (north[i] + south[i] + row[max(i-1, 0)] + row[min(i+1, m.W-1)]) / 4
				}
			}
		}
		m, next = next, m
	}
	return m
}
