package field

import (
	"math"

	"github.com/firn/firn/internal/calc"
	"github.com/firn/firn/internal/heightmap"
	"github.com/firn/firn/internal/parallel"
)

func isVoid(height float32) bool { return math.IsNaN(float64(height)) }

// findVoids marks the NaNs of m. It returns nil when there is none.
func findVoids(m heightmap.Map) []bool {
	var void []bool
	for n, v := range m.V {
		if isVoid(v) {
			if void == nil {
				void = make([]bool, len(m.V))
			}
			void[n] = true
		}
	}
	return void
}

// fillVoids invents ground for the voids of m, which has at least one valid
// sample: a stiff sheet that carries on the slopes at the rim, made as rough as
// the real ground.
func fillVoids(m heightmap.Map, void []bool) {
	// Slopes carry on for about this many samples before they level out.
	const stiffness = 24
	known := heightmap.New(m.W, m.H)
	for n, v := range void {
		if v {
			m.V[n] = 0
		} else {
			known.V[n] = 1
		}
	}
	stretchSheet(m, known, 1.0/(stiffness*stiffness), 24)
	roughen(m, void)
}

// stretchSheet fills m where the share of each sample that is known is low. It
// solves the problem at half the resolution first, which leaves only local
// errors for the sweeps to remove.
func stretchSheet(m, known heightmap.Map, tension float32, sweeps int) {
	// The mean of a partly known cell belongs to some point off its centre.
	const trusted = 0.95
	if len(m.V) == 1 {
		return
	}
	coarse, coarseKnown := halveKnown(m, known)
	stretchSheet(coarse, coarseKnown, 4*tension, min(2*sweeps, 200))
	guess := heightmap.New(m.W, m.H)
	heightmap.Double.Into(guess, coarse, heightmap.Repeat)

	var free []int32
	for n, share := range known.V {
		if share < trusted {
			m.V[n] = calc.Mix(guess.V[n], m.V[n], share)
			free = append(free, int32(n))
		}
	}
	if len(free) == len(m.V) {
		return // nothing would hold the sheet
	}
	for range sweeps {
		relax(m, free, tension)
	}
}

// halveKnown averages what is known of each 2×2 block.
func halveKnown(m, known heightmap.Map) (mean, share heightmap.Map) {
	mean = heightmap.New((m.W+1)/2, (m.H+1)/2)
	share = heightmap.New(mean.W, mean.H)
	parallel.Rows(mean.H, func(j int) {
		for i := range mean.W {
			var sum, weight float32
			for k := range 4 {
				w := known.At(2*i+k%2, 2*j+k/2)
				sum += w * m.At(2*i+k%2, 2*j+k/2)
				weight += w
			}
			if weight > 0 {
				mean.Row(j)[i], share.Row(j)[i] = sum/weight, weight/4
			}
		}
	})
	return mean, share
}

// relax is one over-relaxed Gauss-Seidel sweep of ∇⁴h = tension·∇²h, the
// equation of a thin plate under tension.
func relax(m heightmap.Map, free []int32, tension float32) {
	gain := 1.5 / (20 + 4*tension)
	v, w := m.V, m.W
	for _, n := range free {
		n := int(n)
		c := v[n]
		var near, diagonal, far float32
		if i, j := n%w, n/w; i >= 2 && j >= 2 && i < w-2 && j < m.H-2 {
			near = (v[n-1] - c) + (v[n+1] - c) + (v[n-w] - c) + (v[n+w] - c)
			diagonal = (v[n-w-1] - c) + (v[n-w+1] - c) + (v[n+w-1] - c) + (v[n+w+1] - c)
			far = (v[n-2] - c) + (v[n+2] - c) + (v[n-2*w] - c) + (v[n+2*w] - c)
		} else {
			for _, d := range [4][2]int{{1, 0}, {0, 1}, {-1, 0}, {0, -1}} {
				near += mirrored(m, i+d[0], j+d[1]) - c
				diagonal += mirrored(m, i+d[0]-d[1], j+d[1]+d[0]) - c
				far += mirrored(m, i+2*d[0], j+2*d[1]) - c
			}
		}
		v[n] = c + gain*((8+tension)*near-2*diagonal-far)
	}
}

func mirrored(m heightmap.Map, i, j int) float32 {
	return m.At(min(max(i, -1-i), 2*m.W-1-i), min(max(j, -1-j), 2*m.H-1-j))
}
