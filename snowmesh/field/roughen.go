package field

import (
	"math"

	"github.com/firn/firn/internal/calc"
	"github.com/firn/firn/internal/heightmap"
	"github.com/firn/firn/internal/parallel"
)

// roughen adds ribs and gullies to filled ground, from broad to fine. Each
// octave is as strong as the real ground is at that scale, runs down the slopes
// that the broader ones left, and fades in with distance from the rim.
func roughen(m heightmap.Map, void []bool) {
	distance := distanceToReal(m, void)
	var deepest float32
	for _, d := range distance.V {
		deepest = max(deepest, d)
	}
	// Fine detail comes in patches, as crags do between smooth slopes.
	const fine, patch = 16, 45 // samples
	rugged, change := heightmap.New(m.W, m.H), heightmap.New(m.W, m.H)
	parallel.Rows(m.H, func(j int) {
		for i, d := range distance.Row(j) {
			if d > 0 {
				rugged.Row(j)[i] = heightmap.Fractal(float32(i)/patch, float32(j)/patch, 2, 1)
			}
		}
	})
	for spacing := 128; spacing >= 4; spacing /= 2 {
		width := float32(spacing)
		if deepest < width/4 {
			continue
		}
		strength := roughness(m, void, spacing/2)
		parallel.Rows(m.H, func(j int) {
			for i, d := range distance.Row(j) {
				if d == 0 {
					continue
				}
				x, y, seed := float32(i)/width, float32(j)/width, uint32(spacing)
				// Over the octave's own width, or fine ribs would steer broad ones.
				reach := spacing / 4
				di, dj := m.At(i+reach, j)-m.At(i-reach, j), m.At(i, j+reach)-m.At(i, j-reach)
				rise := calc.Sqrt(di*di+dj*dj) + 1e-9
				ribs, _ := heightmap.Gullies(x, y, di/rise, dj/rise, seed)
				// Level ground has no fall line for ribs to follow.
				ribs *= calc.Smoothstep(0, 4*strength+1e-9, rise)
				shape := ribs + 1.3*heightmap.Fractal(x, y, 1, seed)
				if spacing <= fine {
					shape *= calc.Mix(0.25, 1.5, calc.Smoothstep(-0.1, 0.6, rugged.Row(j)[i]))
				}
				change.Row(j)[i] = strength * shape * calc.Smoothstep(0, 0.7*width, d)
			}
		})
		for n, c := range change.V {
			m.V[n] += c
		}
	}
}

// roughness is the typical height of real samples above or below the line between
// their neighbours lag samples away.
func roughness(m heightmap.Map, void []bool, lag int) float32 {
	stride := 1 + int(math.Sqrt(float64(len(m.V))))/256
	sum, count := 0.0, 0
	add := func(n, offset int) {
		if !void[n-offset] && !void[n] && !void[n+offset] {
			sum += math.Sqrt(math.Abs(float64(m.V[n] - (m.V[n-offset]+m.V[n+offset])/2)))
			count++
		}
	}
	for j := lag; j < m.H-lag; j += stride {
		for i := lag; i < m.W-lag; i += stride {
			add(j*m.W+i, lag)
			add(j*m.W+i, lag*m.W)
		}
	}
	// Averaging roots keeps a few cliffs from speaking for all the ground.
	root := float32(sum / float64(max(count, 1)))
	return root * root
}

// distanceToReal is the chamfer distance to the nearest valid sample, in
// samples, with its creases rounded off.
func distanceToReal(m heightmap.Map, void []bool) heightmap.Map {
	d := heightmap.New(m.W, m.H)
	for n, v := range void {
		if v {
			d.V[n] = float32(m.W + m.H)
		}
	}
	visit := func(n, back int) {
		if void[n] {
			i, j := n%m.W, n/m.W
			straight := min(d.At(i+back, j), d.At(i, j+back)) + 1
			diagonal := min(d.At(i-1, j+back), d.At(i+1, j+back)) + math.Sqrt2
			d.V[n] = min(d.V[n], straight, diagonal)
		}
	}
	for n := range void {
		visit(n, -1)
	}
	for n := len(void) - 1; n >= 0; n-- {
		visit(n, 1)
	}
	d = heightmap.Blur.Apply(d, heightmap.Repeat)
	for n, v := range void {
		if !v {
			d.V[n] = 0
		}
	}
	return d
}
